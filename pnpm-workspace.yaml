# With these, `npx -y pnpm grade` installs on its first run, and pnpm 10, 11 and 12 behave alike.
allowBuilds:
  esbuild: false
  msw: false
verifyDepsBeforeRun: install
reporter: silent
