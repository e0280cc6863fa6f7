#include "gui/screens/naming.h"

namespace counterfoil::gui {
namespace {

std::optional<Nameable> nameableUnder(const Record& row, const std::string& column) {
    const auto found = std::ranges::find(row.columns(), column, &Column::name);
    return row.has(column) ? nameableIn(row.cells(), row.columns(), found - row.columns().begin()) : std::nullopt;
}

} // namespace

Field nameField(const std::string& member) {
    return {member, titleOf("name"), textInput(), optional};
}

void openNaming(Desk& desk, const QString& title, const Nameable& thing) {
    const Field name = nameField("name");
    if (const Message present = desk.session().names->about(thing).of(thing); present.isVerbatim()) {
        name.input->setValue(qtext(present.english()));
    }
    Form::open(desk,
               {.title = title,
                .intro = Tr::tr("Screens and papers show the name, in any script. Leave it empty to take it away."),
                .facts = {{wordFor(wordOf(thing.kind)), showNamed(thing, desk.session())}},
                .fields = {name},
                .submit = title,
                .call = postTo("/names", {{"kind", qtext(wordOf(thing.kind))},
                                          {"merchant", qtext(thing.owner)},
                                          {"code", qtext(thing.code)}}),
                .done = reporting(desk, Tr::tr("Saved."))});
}

ListAction namingAction(Desk& desk, const QString& verb, const std::string& column) {
    return {.text = verb + "…",
            .need = Need::Administer,
            .onRow = [&desk, verb,
                      column](const Record& row) { openNaming(desk, verb, nameableUnder(row, column).value()); },
            .applies = [column](const Record& row) { return nameableUnder(row, column).has_value(); }};
}

} // namespace counterfoil::gui
