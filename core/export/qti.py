"""A QTI 1.2 package for Canvas."""

import io
import math
import zipfile
from xml.etree.ElementTree import Element

from core.export.layout import printable
from core.export.markup import element, serialised
from core.export.pdf import plot_pictures
from core.export.quiz import QuizItem, advice, figure, paragraph, picture_of, pools_of
from core.physics.figures import raised
from core.worksheets.class_set import ClassSet

_QUIZ = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
# Classic Quizzes turns an entry below 0.0001 into zero, and keeps only four decimals.
_SMALLEST = 0.01


def quiz_package(made: ClassSet) -> bytes:
    name, title = f"stepladder_{made.code}", printable(made.sheet.title)
    root = element("section", ident="root_section")
    files: dict[str, bytes] = {}
    for pool, items in pools_of(made).items():
        points = element("selection_extension", element("points_per_item", "1"))
        pick_one = element("selection", element("selection_number", "1"), points)
        group = element(
            "section", element("selection_ordering", pick_one), ident=f"{name}_{pool}", title=pool
        )
        pictures = iter(plot_pictures([item.plot for item in items if item.plot]))
        for number, item in enumerate(items, start=1):
            ident = f"{name}_{pool}_{number}"
            files |= {f"images/{ident}.png": next(pictures)} if item.plot else {}
            group.append(_item(item, ident))
        root.append(group)
    manifest = _manifest(name, list(files))
    quiz = element(
        "questestinterop", element("assessment", root, ident=name, title=title), xmlns=_QUIZ
    )
    settings = element("title", title), element("quiz_type", "assignment")
    meta = element("quiz", *settings, identifier=name, xmlns=_CANVAS)
    trees = {
        "imsmanifest.xml": manifest,
        f"{name}/{name}.xml": quiz,
        f"{name}/assessment_meta.xml": meta,
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for path, content in (
            {path: serialised(tree) for path, tree in trees.items()} | files
        ).items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return package.getvalue()


def _manifest(name: str, images: list[str]) -> Element:
    def resource(identifier: str, kind: str, path: str, *more: Element) -> Element:
        file = element("file", href=path)
        return element("resource", file, *more, identifier=identifier, type=kind, href=path)

    needs_meta = element("dependency", identifierref=f"{name}_meta")
    application = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resources = element(
        "resources",
        resource(name, "imsqti_xmlv1p2", f"{name}/{name}.xml", needs_meta),
        resource(f"{name}_meta", application, f"{name}/assessment_meta.xml"),
        *(resource(f"{name}_image{n}", "webcontent", path) for n, path in enumerate(images)),
    )
    parts = element("organizations"), resources
    return element("manifest", *parts, identifier=f"{name}_manifest", xmlns=_MANIFEST)


def _item(item: QuizItem, ident: str) -> Element:
    key, choices = item.key, item.part.choices
    size = abs(key.number or 0)
    power = math.floor(math.log10(size)) if 0 < size < _SMALLEST else 0
    unit = f"units of 10{raised(str(power))} {key.unit}".strip() if power else key.unit
    stem = paragraph(item.asking_for(unit))
    if item.plot:
        source = f"%24IMS-CC-FILEBASE%24/images/{ident}.png"
        stem += picture_of(item.plot, source)
    kind, response, right = _choice(item) if choices else _typed(item, 10.0**power)
    fields = {"question_type": kind, "points_possible": "1"}
    metadata = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in fields.items()
    )
    # Canvas takes every numeric condition as right, so known errors go only with choices.
    notes = {"general_fb": (element("other"), item.working())}
    notes |= {
        f"{c.letter}_fb": (_equals(c.letter), paragraph(advice(c.mistakes)))
        for c in choices
        if c.mistakes
    }
    conditions = [_condition(test, _shows(note), "Yes") for note, (test, _) in notes.items()]
    score = element("setvar", "100", action="Set", varname="SCORE")
    conditions += [_condition(test, score, "No") for test in right]
    variable = element("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *metadata)),
        element("presentation", _material(stem), response),
        element("resprocessing", element("outcomes", variable), *conditions),
        *(
            element("itemfeedback", element("flow_mat", _material(text)), ident=n)
            for n, (_, text) in notes.items()
        ),
        ident=ident,
        title=item.name,
    )


def _choice(item: QuizItem) -> tuple[str, Element, list[Element]]:
    choices = item.part.choices
    labels = (
        element("response_label", _material(paragraph(c.text)), ident=c.letter) for c in choices
    )
    response = element(
        "response_lid", element("render_choice", *labels), ident="response1", rcardinality="Single"
    )
    return "multiple_choice_question", response, [_equals(c.letter) for c in choices if c.is_right]


def _typed(item: QuizItem, scale: float) -> tuple[str, Element, list[Element]]:
    key = item.key
    box = element("render_fib", element("response_label", ident="answer1"))
    response = element("response_str", box, ident="response1", rcardinality="Single")
    if key.number is None:
        kind = "short_answer_question" if key.text else "essay_question"
        return kind, response, [_equals(printable(key.text))] if key.text else []
    box.set("fibtype", "Decimal")
    number, margin = key.number / scale, item.tolerance / scale
    bounds = (
        element(test, figure(bound), respident="response1")
        for test, bound in (("vargte", number - margin), ("varlte", number + margin))
    )
    return (
        "numerical_question",
        response,
        [element("or", _equals(figure(number)), element("and", *bounds))],
    )


def _condition(test: Element, outcome: Element, goes_on: str) -> Element:
    return element("respcondition", element("conditionvar", test), outcome, **{"continue": goes_on})


def _shows(feedback: str) -> Element:
    return element("displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _equals(text: str) -> Element:
    return element("varequal", text, respident="response1")


def _material(markup: str) -> Element:
    return element("material", element("mattext", markup, texttype="text/html"))
