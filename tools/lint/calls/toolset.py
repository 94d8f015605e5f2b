"""A tool list, with each tool's schema compiled."""

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons import tool_lists
from hangyeol.tools.lint import schemas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hangyeol.tools.jsons.schema import Schema

    # A provider's own tool, such as Anthropic's bash, has a name but no schema.
    Tools = dict[str, Schema | None]


def of(source: object, *, formats: bool = False, folder: str | None = None) -> "Tools":
    tools: Tools = dict.fromkeys(tool_lists.built_in_names(source))
    for tool in tool_lists.read(source, may_be_empty=bool(tools)):
        try:
            # Arguments are an object, whether or not the definition says so.
            schema = {"type": "object", **tool.schema}
            tools[tool.name] = schemas.of(schema, formats=formats, folder=folder)
        except HangyeolError as error:
            message = f"the tool {tool.name!r}: {error.message}"
            raise HangyeolError(error.code, message, error.hint) from None
    return tools
