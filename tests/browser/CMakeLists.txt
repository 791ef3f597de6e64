# The tests here are Python programs that drive Chromium; ./dev web-test runs them.
configure_file(program.html ${PROJECT_BINARY_DIR}/program.html COPYONLY)
