After falling to a handful of birds, the crane is recovering through captive breeding and payments to farmers.
Cables remain a danger.
The flock has reached 96, well short of a secure size.
