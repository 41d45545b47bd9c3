import re
from pathlib import Path

from bot.settings import Settings
from tests.support import command_reference
from tests.support.limits import command_problems

ROOT = Path(__file__).parents[1]


async def test_the_command_reference_is_true_and_every_command_fits_discords_limits(tmp_path):
    commands = await command_reference.slash_commands(tmp_path)
    assert [problem for command in commands for problem in command_problems(command)] == []
    assert command_reference.PAGE.read_text("utf-8") == command_reference.page(commands)


def test_every_setting_is_documented():
    names = {"DISCORD_TOKEN"} | {
        f"PITBOSS_{name.upper()}" for name in Settings.model_fields if name != "token"
    }
    for page in (".env.example", "docs/hosting.md"):
        assert names == set(re.findall(r"\b(?:PITBOSS|DISCORD)_[A-Z_]+", (ROOT / page).read_text("utf-8")))


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page.parent / target, anchor)
        for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for target, anchor in re.findall(
            r'(?:\]\(|src=")(?!https?:)([^)"#]+)#?([^)"]*)', page.read_text("utf-8")
        )
    ]
    assert links and [path for path, _ in links if not path.exists()] == []
    for path, anchor in links:
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
