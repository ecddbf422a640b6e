# Whole commands, beside a Python script.
configure_file(jobs_bench.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jobs_bench @ONLY)
