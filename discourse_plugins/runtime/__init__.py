"""An exported model on ONNX Runtime."""
