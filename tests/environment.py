import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTING_NAMES = re.findall(r"^# ([A-Z_]+)=", (ROOT / ".env.example").read_text(), re.MULTILINE)
