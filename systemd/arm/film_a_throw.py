"""Film the simulator throwing a 2, a 4 and a 5, into the AVI file that is named."""

import sys

import cv2

from device.camera.source import FRAME_SIZE, FRAMES_A_SECOND
from device.simulator.mat import SimulatedMat

mat = SimulatedMat(seed=1)
mat.pause(0.5)
mat.throw("d6", [2, 4, 5])
mat.pause(1.5)
film = cv2.VideoWriter(sys.argv[1], cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_A_SECOND, FRAME_SIZE)
while mat.busy:
    film.write(mat.capture().frame.full())
film.release()
