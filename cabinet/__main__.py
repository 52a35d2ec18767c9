from cabinet.cli import main

raise SystemExit(main())
