# test/e2e/report clicks through the page of `heal report`.
debian chromium chromium
