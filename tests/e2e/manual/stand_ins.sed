# Turns the manual's commands into ones that run without the reader's devices.
s/^\$ //

s|^\(radial .*serialsrc device=\)/dev/ttyUSB0|plug_in_board; \1board|
s|v4l2src\( device=/dev/video0\)\?|videotestsrc num-buffers=3|
s|rtsp://camera/main|file://$PWD/ball.avi|
s|autovideosink|fakesink|
s|! gstsink$|& pipeline=fakesink|

# These are the checks themselves.
\|^scripts/|d
\|build/tests/|d
# The test jobs.slurm has a cluster, and scripts/check-packages may change the system.
/^radial submit /d
/^sudo /d
