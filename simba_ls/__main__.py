import os
import sys

if __name__ == "__main__":
    # `python -m` puts the working directory first on the path, and a workspace is not to be run.
    if sys.path[0] == os.getcwd():
        del sys.path[0]

    from simba_ls.cli import main

    main()
