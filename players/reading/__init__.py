"""From a playbook's sentences to tactics. docs/developers/reader.md follows one through."""

import os

# onnxruntime reports to Microsoft, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
