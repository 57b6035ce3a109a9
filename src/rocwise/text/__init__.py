"""Every word that users read: messages as data, and their wording in each language."""

from rocwise.text.errors import InputError, MissingValuesWarning, errors_in, require_extra
from rocwise.text.formats import Style, format_limits, format_number
from rocwise.text.messages import LANGUAGES, Message, Text, say

__all__ = [
    "LANGUAGES",
    "InputError",
    "Message",
    "MissingValuesWarning",
    "Style",
    "Text",
    "errors_in",
    "format_limits",
    "format_number",
    "require_extra",
    "say",
]
