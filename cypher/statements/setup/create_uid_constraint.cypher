// Require uids to be unique. Every node of ours that lasts from build to build has one.
CREATE CONSTRAINT valgraph_uid IF NOT EXISTS FOR (node:Valgraph) REQUIRE node.uid IS UNIQUE
