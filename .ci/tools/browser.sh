# test/e2e/report.test.ts clicks through the page of `heal report`.
debian chromium chromium
