"""What a column's name says of it. A name is one piece of evidence, and its cells are another."""

import re

from rocwise.columns.spelling import name_key

_NUMBER = r"(?:id|no|nr|num|numb?er|nummer|num[eé]ro|code|[编編番]?[号號]|번호|nº)"
_PERSON = (
    r"(?:pat|patient(?:en)?|pa[cz]i[eë]nte?|subj|subject|participant|proband|person"
    r"|患者|病人|受试者|被験者|환자|пациента?)"
)
_RECORD = r"(?:pt|case|fall|hospital|chart|病[例历歷案]|住院|门诊|症例|カルテ)"
_PATIENT = re.compile(
    rf"(?:{_NUMBER}(?:de|du)?)?{_PERSON}(?:{_NUMBER}{{1,2}}|name|姓名|氏名)?"
    rf"|{_RECORD}{_NUMBER}{{1,2}}|mrn|pid|usubjid"
)
_BARE = re.compile(r"id(?:no|番号|号)?|[编編番][号號]|nr|name|姓名|氏名")
_FREQUENCY = re.compile(r"(?i)n|counts?|freq\w*|[例人频度]数")
_SEX = re.compile(r"sexe?|gender|geschlecht|性[别別]")
_AGE = re.compile(r"[aâ]ge|alter|年[龄齢]")
_CENTRE = re.compile(r"(?:cent(?:re|er)|zentrum|hospital)(?:id)?|siteid|(?:研究)?中心|医院|施設")
_ENDING = re.compile(r"(?i:(?:^|[\W_])(?:id|no|nr|name|phone)[\W_]*$)|[a-z]I[Dd]$|^#$|[号號]$|^ID")


def names_patients(name: str) -> bool:
    """Whether this is a name such as "Patient ID" or 住院号."""
    return _PATIENT.fullmatch(_letters(name)) is not None


def names_rows(name: str) -> bool:
    """Whether this is a name such as "ID" or 编号, which does not say of what."""
    return _BARE.fullmatch(_letters(name)) is not None


def names_identifiers(name: str) -> bool:
    """Whether this names IDs of anything: patients, samples or sites."""
    return _ENDING.search(name) is not None or names_patients(name) or names_rows(name)


def names_counts(name: str) -> bool:
    """Whether this is a name such as "n" or "frequency"."""
    return _FREQUENCY.fullmatch(name.strip()) is not None


def names_sex(name: str) -> bool:
    """Whether this is a name such as "Sex" or 性别."""
    return _SEX.fullmatch(_letters(name)) is not None


def names_age(name: str) -> bool:
    """Whether this is a name such as "Age" or 年龄, with or without a unit in brackets."""
    return _AGE.fullmatch(_letters(name_key(name).partition("(")[0])) is not None


def names_centres(name: str) -> bool:
    """Whether this is a name such as "centre" or 施設. A bare "site" may be a lesion's."""
    return _CENTRE.fullmatch(_letters(name)) is not None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name_key(name))
