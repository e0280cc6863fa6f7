#include "gui/widgets/lists/details_text.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"

#include <algorithm>

namespace counterfoil::gui {
namespace {

struct DetailsReader {
    QByteArray text;
    const std::vector<Column>& members;
    const Session& session;
    QStringList facts;

    void addAll(const QJsonObject& object) {
        // Qt has sorted the members, which read best in the order in which they were written.
        QStringList names = object.keys();
        std::ranges::stable_sort(names, {}, [this](const QString& name) { return text.indexOf(jsonText(name) + ':'); });
        for (const QString& name : names) {
            add(name.toStdString(), object[name], currencyIn(object, session.currency));
        }
    }

    void add(const std::string& name, const QJsonValue& value, Currency currency) {
        if (value.isObject()) {
            addAll(value.toObject());
        } else if (value.isArray()) {
            for (const auto& element : value.toArray()) {
                add(name, element, currency);
            }
        } else if (value != QJsonValue("")) {
            facts << Tr::tr("%1: %2").arg(titleOf(name), show(name, value, currency));
        }
    }

    QString show(const std::string& name, const QJsonValue& value, Currency currency) const {
        if (value.isBool()) {
            return wordFor(value.toBool() ? "yes" : "no");
        }
        if (const auto member = std::ranges::find(members, name, &Column::name); member != members.end()) {
            try {
                const bool unlimited = member->shown == Shown::Limit && value.isString();
                return showCell(unlimited ? Cell() : cellOf(value, member->type, currency), *member, session);
            } catch (const std::exception&) {
                // A filter's amount, say, is text under a name that elsewhere has a number.
                return qtextAt(value, "");
            }
        }
        return value.toVariant().typeId() == QMetaType::LongLong ? showNumber(value.toInteger()) : qtextAt(value, "");
    }
};

} // namespace

QString showDetails(const std::string& json, const Column& column, const Session& session) {
    DetailsReader reader{QByteArray::fromStdString(json), column.members, session};
    const QJsonValue details = parseJson(reader.text);
    if (!details.isObject()) {
        return qtext(json);
    }
    reader.addAll(details.toObject());
    return reader.facts.join(" · ");
}

} // namespace counterfoil::gui
