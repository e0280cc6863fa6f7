#pragma once

#include "gui/widgets/forms/form.h"
#include "gui/widgets/forms/pickers.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"
#include "gui/widgets/lists/detail.h"
#include "gui/widgets/lists/detail_card.h"

// What several screens have in common.
namespace counterfoil::gui {

inline constexpr auto optional = Field::Use::Optional;

/// A field under its member's usual caption.
Field field(const std::string& name, Input* input, Field::Use use = Field::Use::Required);
/// Empty means the platform.
Field ownerField(Desk& desk, const std::string& merchant = {});

/// Where the voucher is that a row, or a JSON object, names.
Place placeOfVoucher(const Record& row);
Place placeOfVoucher(const QJsonValue& summary);
/// For ListSpec::open.
std::function<void(const Record&)> openVoucher(Desk& desk);

/// For FormSpec::done, where the result is in the list behind the form.
std::function<void(const QJsonValue&)> reporting(Desk& desk, const QString& done);
/// For FormSpec::done, where the answer may hold a key or secret under this member.
std::function<void(const QJsonValue&)> revealing(Desk& desk, const QString& done, std::string member);

/// A form about the selected rows of a list.
struct RowForm {
    /// Of the list's button, the form and the form's button.
    QString verb;
    Need need = Need::Read;
    std::function<bool(const Record&)> applies;
    QString intro;
    /// The row's columns to show in the form.
    std::vector<std::string> about;
    /// Each `{column}` in it is replaced by the row's cell.
    std::string path;
    /// For several rows it is given what they have in common.
    std::function<std::vector<Field>(const Record&)> fields;
    /// Members to send beside the fields.
    std::function<QJsonObject(const Record&)> fixed;
    QString done;
    /// The member of the answer that is shown once.
    std::string secret;
    /// What to show beside a row of several that is done, from its answer.
    std::function<QString(const QJsonValue&)> outcome;
    /// Only where what is typed cannot mean anything for several rows, such as a bank's reference.
    bool oneAtATime = false;
    QKeySequence keys;
};

ListAction actionFor(Desk& desk, RowForm form);
/// For RowForm::fields: one line of text.
std::function<std::vector<Field>(const Record&)> asking(std::string member, Field::Use use = Field::Use::Required);
/// Freezes and unfreezes the merchant or account of a row.
std::vector<ListAction> freezingActions(Desk& desk);

/// Throws BadInput.
QByteArray contentsOf(const std::string& path, qint64 mostBytes);
std::string fileNameOf(const std::string& path);
/// Whether the server is told what the file was called.
enum class Naming { Named, Unnamed };
/// For FormSpec::call: sends the file that the field `file` names, and the other fields as the query.
std::function<Call(QJsonObject)> uploadTo(std::string path, Naming naming = Naming::Named);
/// The encodings that a user may name for a file.
Field encodingField();

} // namespace counterfoil::gui
