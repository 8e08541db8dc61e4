"""Building XML as a tree, so that every text in it is escaped."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element


def element(tag: str, *children: Element | str, **attributes: str) -> Element:
    built = Element(tag, attributes)
    built.text = "".join(child for child in children if isinstance(child, str)) or None
    built.extend(child for child in children if not isinstance(child, str))
    return built


def serialised(root: Element) -> bytes:
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))
