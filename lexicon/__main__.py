"""The program `valgraph`, also run as `python -m valgraph`.

It imports almost nothing at first, so that Ctrl-C is handled from the start.
"""

import mmap
import os
import signal
import sys

_INTERRUPTED = 130  # the exit code after Ctrl-C
# If this much memory cannot be had after an unexpected error, a lack of memory is blamed for it.
_SPARE_BYTES = 256 * 2**20
_OUT_OF_MEMORY = "Error: out of memory. Free some, or give less at once, and run the command again"


def main() -> None:
    """Run the command line. Ctrl-C and a lack of memory end it without a traceback."""
    # polars' allocator would otherwise hold freed memory for another second, and for one thread.
    os.environ.setdefault(
        "_RJEM_MALLOC_CONF", "muzzy_decay_ms:0,dirty_decay_ms:250,narenas:1,oversize_threshold:0"
    )
    interrupted = False

    def interrupt(*_: object) -> None:
        """Let the command tidy up after a first Ctrl-C. A second ends it at once, and safely."""
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        from valgraph.support.garbage import collect_less

        collect_less()
        from valgraph import cli

        cli.main()
    except MemoryError:
        sys.exit(_OUT_OF_MEMORY)
    except SystemExit:
        raise
    except BaseException:
        # A library that is interrupted, or gets no memory for a thread, raises an error of its own.
        if interrupted:
            sys.exit(_INTERRUPTED)
        if not _has_memory():
            sys.exit(_OUT_OF_MEMORY)
        raise


def _has_memory() -> bool:
    try:
        mmap.mmap(-1, _SPARE_BYTES).close()
    except OSError:
        return False
    return True


if __name__ == "__main__":
    main()
