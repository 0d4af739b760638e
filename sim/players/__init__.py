"""Players make the choices that the engine stops for. They have luck and memory of their own."""
