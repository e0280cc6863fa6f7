#include "gui/screens/order_terms.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace counterfoil::gui {
namespace {

LineInput* bookAmountInput(Desk& desk) {
    return amountInput([&desk] { return desk.session().currency; });
}

/// Names with commas or spaces between them.
class NamesInput : public LineInput {
public:
    NamesInput() : LineInput(namesIn, {}) { takingLines(); }

    /// An empty list is a value too.
    QJsonValue value() const override { return namesIn(text()); }

private:
    static QJsonValue namesIn(const QString& typed) {
        return QJsonArray::fromStringList(typed.normalized(QString::NormalizationForm_KC)
                                              .split(QRegularExpression("[,;、\\s]+"), Qt::SkipEmptyParts));
    }
};

/// The one merchant who bears a whole refund, as the API's `splits`.
LineInput* bearerInput(const Input& amount, const std::string& ordersMerchant) {
    const auto read = [&amount, own = qtext(ordersMerchant)](const QString& typed) {
        const QString code = typed.normalized(QString::NormalizationForm_KC).trimmed();
        return code == own ? QJsonArray() : QJsonArray{QJsonObject{{"merchant", code}, {"amount", amount.value()}}};
    };
    return (new LineInput(read, {}))->hinting(Tr::tr("One merchant's code, or empty for all in proportion"));
}

std::vector<Field> feeFields(Desk& desk, const Record& row) {
    return {feeField(row.integer("fee_bps")),
            {"fee_fixed", Tr::tr("Fixed part, for each payment"), bookAmountInput(desk)->hinting(Tr::tr("As it is")),
             optional},
            field("channel", channelInput(desk, Tr::tr("Any without a fee of its own")), optional)};
}

std::vector<Field> termsFields(const Record& row) {
    auto* splits = new CheckInput(Tr::tr("Its orders may give shares to other merchants"));
    splits->setChecked(row.key("may_split") == "yes");
    auto* channels = new NamesInput;
    channels->hinting(wordFor("all_channels"))->setText(qtext(row.key("channels")));
    return {{"may_split", {}, splits},
            field("delay_days", numberInput(0)->with(qint64{row.integer("delay_days")})),
            field("channels", channels, optional)};
}

} // namespace

Field feeField(qint64 bps) {
    return {"fee_bps", Tr::tr("Fee, in percent"), numberInput(2)->with(bps)};
}

std::vector<ListAction> termsActions(Desk& desk) {
    return {
        actionFor(desk, {.verb = Tr::tr("Set the fee"),
                         .need = Need::Administer,
                         .intro = Tr::tr("It is charged on orders that are paid from now on."),
                         .about = {"merchant", "fee_fixed", "channel_fees"},
                         .path = "/merchants/{merchant}/fee",
                         .fields = [&desk](const Record& row) { return feeFields(desk, row); },
                         .done = Tr::tr("Saved.")}),
        actionFor(desk, {.verb = Tr::tr("Drop a channel's fee"),
                         .need = Need::Administer,
                         .applies = [](const Record& row) { return !row.key("channel_fees").empty(); },
                         .intro = Tr::tr("The merchant's usual fee then applies to that channel."),
                         .about = {"merchant", "fee_bps", "fee_fixed", "channel_fees"},
                         .path = "/merchants/{merchant}/fee",
                         .fields = [&desk](const Record&) { return std::vector{field("channel", channelInput(desk))}; },
                         .fixed = [](const Record&) { return QJsonObject{{"usual_fee", true}}; },
                         .done = Tr::tr("Saved.")}),
        // Rows that differ would all be given the terms that they do not have in common.
        actionFor(desk, {.verb = Tr::tr("Set terms for orders"),
                         .need = Need::Administer,
                         .intro = Tr::tr("Forbidding shares, a longer delay and fewer channels act at once. Anything "
                                         "else waits for a second person."),
                         .about = {"merchant"},
                         .path = "/merchants/{merchant}/terms",
                         .fields = termsFields,
                         .done = Tr::tr("Saved."),
                         .oneAtATime = true})};
}

std::vector<ListAction> channelStateActions(Desk& desk) {
    const auto action = [&desk](bool disabled, const QString& verb, const QString& intro) {
        return actionFor(desk, {.verb = verb,
                                .need = Need::Administer,
                                .applies = inState({disabled ? "active" : "disabled"}),
                                .intro = intro,
                                .about = {"channel", "type"},
                                .path = "/channels/{channel}/state",
                                .fixed = [disabled](const Record&) { return QJsonObject{{"disabled", disabled}}; },
                                .done = Tr::tr("Saved.")});
    };
    return {action(true, Tr::tr("Disable the channel"),
                   Tr::tr("It pays no more orders, and money that still comes through it waits in suspense. Its "
                          "refunds and bills go on.")),
            action(false, Tr::tr("Enable the channel"), {})};
}

ListAction orderRefundAction(Desk& desk) {
    const auto fields = [&desk](const Record& row) {
        Input* amount = bookAmountInput(desk);
        return std::vector{field("amount", amount),
                           Field{"splits", Tr::tr("Borne by"), bearerInput(*amount, row.key("merchant")), optional},
                           Field{"reference", Tr::tr("Case number"), nameInput()}, field("memo", textInput())};
    };
    return actionFor(desk, {.verb = Tr::tr("Refund the order"),
                            .need = Need::Prepare,
                            .applies = inState({"paid"}),
                            .intro = Tr::tr("The merchant and those with shares bear it even if they "
                                            "have been paid out. Their later receipts pay the debt."),
                            .about = {"merchant", "order_no", "amount", "refunded", "shares"},
                            .path = "/orders/{seq}/refund",
                            .fields = fields,
                            .oneAtATime = true});
}

} // namespace counterfoil::gui
