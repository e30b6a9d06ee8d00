"""A small vault for tests."""

NOTES = {
    "Playbook.md": "# Playbook\n\nNever push to main on a Friday.\n",
    "infra/Terraform state lock.md": (
        "---\ntags: [terraform]\naliases: [Stuck apply]\n---\n"
        "Find the holder in DynamoDB before you force-unlock the state.\n"
    ),
    "database/Migrations.md": "# Database migrations\n\nSet lock_timeout in an Alembic script.\n",
    "backend/Money.md": "Store invoice amounts as integer cents, and round half to even.\n",
    "office/Coffee.md": "Descale the espresso grinder with citric acid.\n",
    "intl/微信支付.md": "回调验签失败时，先检查平台证书。\n",  # noqa: RUF001
    "intl/Отчёты.md": "Старые партиции пересчитываем ночью.\n",
    "index.md": "[[Terraform state lock]] [[Migrations]] [[Money]] [[Coffee]] [[Playbook]]\n",
}
FILLER = "Nothing of note happens on a quiet afternoon by the river. " * 12
MANUAL = f"""\
---
tags: [ops]
---
# Operations manual

{FILLER}

## Backups

Snapshots of the warehouse go to cold storage nightly. {FILLER}

## Keys

{FILLER}

### Rotate the signing key

Announce the successor a week ahead.

## Printers

{FILLER}

Shake the toner cartridge before you replace it. {FILLER}
"""
TASK = "the terraform state is locked"


def fill(machine, notes=NOTES):
    for name, text in notes.items():
        machine.write(machine.vault / name, text)
