// Connects the outbox to the server. Streamlit calls this function again whenever `data` changes.
// `data` has the server's answer to the last message, and the name that it knows the visitor by.

export default function ({ data, setStateValue, setTriggerValue }) {
  outbox.post = (message) => setStateValue("message", message);
  outbox.receive(data.answer);
  outbox.flush();
  // Somebody may have given another name in another tab of this browser.
  if (!outbox.checkName) addEventListener("pointerdown", () => outbox.checkName(), true);
  outbox.checkName = () => {
    if (ownName() && ownName() !== data.name) setTriggerValue("name", ownName());
  };
}
