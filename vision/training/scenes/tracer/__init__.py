"""A ray tracer for dice and other convex things, in C++."""
