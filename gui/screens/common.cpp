#include "gui/screens/common.h"

#include "core/values/limits.h"
#include "gui/widgets/forms/batch_form.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace counterfoil::gui {
namespace {

Place placeOfNumbers(const std::function<std::string(const char*)>& numberOf) {
    // A search by voucher_no finds just the one, where an order number also finds those that start with it.
    if (!numberOf("voucher_no").empty()) {
        return {"vouchers", {{"search", numberOf("voucher_no")}}};
    }
    if (!numberOf("order_no").empty()) {
        return {"vouchers", {{"merchant", numberOf("merchant")}, {"order_no", numberOf("order_no")}}};
    }
    return {"vouchers", {{"seq", numberOf("seq")}}};
}

std::string pathFor(const std::string& pattern, const Record& row) {
    std::string path;
    for (const QString& part : qtext(pattern).split('/', Qt::SkipEmptyParts)) {
        path += pathOf({part.startsWith('{') ? row.key(part.mid(1).chopped(1).toStdString()) : part.toStdString()});
    }
    return path;
}

void showSecret(Desk& desk, const QString& title, const QString& secret) {
    auto* dialog =
        new Dialog(desk.frame(), title, Tr::tr("Copy it now and hand it over safely. It is not shown again."));
    auto* line = new QLineEdit(secret);
    line->setObjectName("secret");
    line->setReadOnly(true);
    line->setMinimumWidth(line->fontMetrics().horizontalAdvance(secret.left(60) + "MM"));
    dialog->add(line);
    dialog->addButton(Tr::tr("Close"), [dialog] { dialog->accept(); });
    dialog->addMainButton(Tr::tr("Copy"), [dialog, secret] {
        QGuiApplication::clipboard()->setText(secret);
        dialog->banner().say(Tr::tr("Copied."), Tone::Good);
    });
    dialog->open();
}

} // namespace

Field field(const std::string& name, Input* input, Field::Use use) {
    return {name, titleOf(name), input, use};
}

Field ownerField(Desk& desk, const std::string& merchant) {
    LineInput* input = (new MerchantInput(desk))->with(qtext(merchant));
    return field("merchant", input->hinting(Tr::tr("Leave empty for the platform")), optional);
}

Place placeOfVoucher(const Record& row) {
    return placeOfNumbers([&row](const char* column) { return row.key(column); });
}

Place placeOfVoucher(const QJsonValue& summary) {
    return placeOfNumbers([&summary](const char* member) { return textAt(summary, std::string("/") + member); });
}

std::function<void(const Record&)> openVoucher(Desk& desk) {
    return [&desk](const Record& row) {
        if (row.has("seq")) {
            desk.go(placeOfVoucher(row));
        }
    };
}

std::function<void(const QJsonValue&)> reporting(Desk& desk, const QString& done) {
    return [&desk, done](const QJsonValue& /*answer*/) { desk.report(done); };
}

std::function<void(const QJsonValue&)> revealing(Desk& desk, const QString& done, std::string member) {
    return [&desk, done, member = std::move(member)](const QJsonValue& answer) {
        desk.report(done);
        if (const QString secret = qtextAt(answer, '/' + member); !secret.isEmpty()) {
            showSecret(desk, titleOf(member), secret);
        }
    };
}

ListAction actionFor(Desk& desk, RowForm form) {
    const auto fieldsFor = [form](const Record& row) { return form.fields ? form.fields(row) : std::vector<Field>(); };
    const auto call = [form](const Record& row, QJsonObject values) {
        return postTo(pathFor(form.path, row), form.fixed ? form.fixed(row) : QJsonObject())(std::move(values));
    };
    ListAction action{
        .text = form.verb + "…", .need = form.need, .applies = std::move(form.applies), .keys = form.keys};
    action.onRow = [&desk, form, fieldsFor, call](const Record& row) {
        Form::open(desk, {.title = form.verb,
                          .intro = form.intro,
                          .facts = factsOf(row, form.about, desk.session()),
                          .fields = fieldsFor(row),
                          .submit = form.verb,
                          .call = std::bind_front(call, row),
                          .done = revealing(desk, form.done, form.secret)});
    };
    if (!form.oneAtATime) {
        action.onRows = [&desk, form, fieldsFor, call](const std::vector<Record>& rows) {
            BatchForm::open(desk, {form.verb, form.intro, rows, form.about, fieldsFor(commonTo(rows)), call,
                                   form.outcome, form.secret});
        };
    }
    return action;
}

std::function<std::vector<Field>(const Record&)> asking(std::string member, Field::Use use) {
    return [member = std::move(member), use](const Record& /*row*/) {
        return std::vector{field(member, textInput(), use)};
    };
}

std::vector<ListAction> freezingActions(Desk& desk) {
    const auto action = [&desk](bool frozen, const QString& verb, const QString& intro, const QString& done) {
        const auto subject = [frozen](const Record& row) {
            QJsonObject members{{"frozen", frozen}};
            for (const auto& [name, value] : criteriaOf(row, {"merchant", "account"})) {
                members[qtext(name)] = qtext(value);
            }
            return members;
        };
        const auto applies = [frozen](const Record& row) {
            return row.has("merchant") && (row.key("state") == "frozen") != frozen;
        };
        return actionFor(desk, {.verb = verb,
                                .need = frozen ? Need::Approve : Need::Prepare,
                                .applies = applies,
                                .intro = intro,
                                .about = {"merchant", "account", "balance"},
                                .path = "/freeze",
                                .fields = asking("reason", optional),
                                .fixed = subject,
                                .done = done});
    };
    return {
        action(true, Tr::tr("Freeze"),
               Tr::tr("Until it is unfrozen, the merchant's requests that touch it are refused, and its money cannot "
                      "be paid out. Payments that providers report are still booked."),
               Tr::tr("Frozen.")),
        action(false, Tr::tr("Unfreeze"), {}, Tr::tr("Unfrozen."))};
}

QByteArray contentsOf(const std::string& path, qint64 mostBytes) {
    QFile file(qtext(path));
    if (!file.open(QIODevice::ReadOnly)) {
        throw BadInput(Tr::tr("There is no such file, or it cannot be read."));
    }
    if (file.size() > mostBytes) {
        throw BadInput(Tr::tr("The file is larger than %1.")
                           .arg(QLocale().formattedDataSize(mostBytes, 0, QLocale::DataSizeTraditionalFormat)));
    }
    return file.readAll();
}

std::string fileNameOf(const std::string& path) {
    return QFileInfo(qtext(path)).fileName().toStdString();
}

std::function<Call(QJsonObject)> uploadTo(std::string path, Naming naming) {
    return [path = std::move(path), naming](QJsonObject values) {
        const std::string file = textAt(values, "/file");
        values.remove("file");
        if (naming == Naming::Named) {
            values["file_name"] = qtext(fileNameOf(file));
        }
        Call call{.path = path, .body = contentsOf(file, maxImportBytes), .contentType = "application/octet-stream"};
        for (const QString& name : values.keys()) {
            call.query[name.toStdString()] = textAt(values.value(name), "");
        }
        return call;
    };
}

Field encodingField() {
    auto* choice = new ChoiceInput({}, Tr::tr("The usual one"));
    choice->offering("UTF-8", "UTF-8")->offering(Tr::tr("GBK (Excel on Chinese Windows)"), "GB18030");
    return field("encoding", choice->offering("UTF-16", "UTF-16"), optional);
}

} // namespace counterfoil::gui
