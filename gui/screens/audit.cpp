#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/widgets/forms/task_dialog.h"
#include "gui/widgets/lists/exporting.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace counterfoil::gui {
namespace {

Facts::List auditFacts(const QJsonValue& result) {
    Facts::List facts = endOfBook(result);
    facts.emplace(facts.begin(), Tr::tr("Starts after seq"), qtextAt(result, "/start_seq"));
    facts.insert(facts.begin(), {{titleOf("from"), qtextAt(result, "/from")}, {titleOf("to"), qtextAt(result, "/to")}});
    facts.emplace_back(Tr::tr("Signer's fingerprint"), qtextAt(result, "/fingerprint"));
    return facts;
}

Outcome outcomeOfVerifying(const QJsonValue& result) {
    if (memberAt(result, "/opening_proven") == false) {
        return {
            Tr::tr("It is whole, but it starts part-way through the book, so it does not prove its opening balances. "
                   "To prove them, verify a pack that has no first day."),
            Tone::Warning, auditFacts(result)};
    }
    if (memberAt(result, "/ok") == true) {
        return {Tr::tr("It is whole: every hash, balance and checkpoint holds."), Tone::Good, auditFacts(result)};
    }
    return {Tr::tr("It fails at voucher %1. Tell your controller and whoever runs the server.")
                .arg(qtextAt(result, "/seq")),
            Tone::Bad,
            {{titleOf("detail"), worded(messageAt(result, "/detail"))}}};
}

/// Gives an array for a body, and a text with commas for a query.
Field checkpointsField(bool asArray) {
    const auto read = [asArray](const QString& text) -> QJsonValue {
        const QStringList checkpoints = text.split(QRegularExpression("[\\s,;，]+"), Qt::SkipEmptyParts);
        return asArray ? QJsonValue(QJsonArray::fromStringList(checkpoints)) : QJsonValue(checkpoints.join(','));
    };
    LineInput* input = (new LineInput(read, {}))->takingLines();
    return {"checkpoints", Tr::tr("Checkpoints"), input->hinting(Tr::tr("Optional: SEQ:HASH from merchants' receipts")),
            optional};
}

Call exportOfSample(QJsonObject criteria) {
    criteria["sample_size"] = QString::number(criteria["sample_size"].toInteger());
    return posting("/exports", {{"report", "audit-sample"},
                                {"filter", criteria},
                                {"format", "xlsx"},
                                {"language", qtext(codeOf(readersLanguage()))}});
}

struct Duty {
    QString title;
    QString purpose;
    std::function<std::vector<Field>()> fields;
    std::function<Call(QJsonObject)> call;
    TaskDialog::Describe describe;
};

std::vector<Duty> auditDuties() {
    const auto describePack = [](const QJsonValue& pack) {
        return Outcome{Tr::tr("Vouchers in the pack: %1.").arg(showNumber(numberAt(pack, "/vouchers"))), Tone::Good,
                       auditFacts(pack), qtextAt(pack, "/file_name")};
    };
    const auto describeSample = [](const QJsonValue& sample) {
        return Outcome{Tr::tr("Vouchers in the sample: %1.").arg(showNumber(numberAt(sample, "/rows"))), Tone::Good,
                       endOfBook(sample), wordFor("audit-sample") + ".xlsx"};
    };
    return {{Tr::tr("Verify the book"),
             Tr::tr("Recomputes the hash chain and every balance from the journal, and names the first voucher that is "
                    "wrong."),
             [] { return std::vector{checkpointsField(true)}; }, postTo("/verify"), outcomeOfVerifying},
            {Tr::tr("Make an audit pack"),
             Tr::tr("A signed ZIP of the vouchers, their raw requests and the balances, which an auditor can check "
                    "without this server."),
             [] { return std::vector{field("from", dateInput(), optional), field("to", dateInput(), optional)}; },
             postTo("/packs"), describePack},
            {Tr::tr("Verify a pack"),
             Tr::tr("The server checks a pack's signature, chain and balances. To rely on no server, run the verifier "
                    "that is inside the pack."),
             [] {
                 return std::vector{field("file", fileInput("*.zip")),
                                    Field{"key", Tr::tr("Signer's fingerprint"), nameInput(), optional},
                                    checkpointsField(false)};
             },
             uploadTo("/verify-pack", Naming::Unnamed), outcomeOfVerifying},
            {Tr::tr("Draw a sample"),
             Tr::tr("Picks vouchers that move money by a seed of your own choosing. Anyone who has the seed and a pack "
                    "can draw the same ones again."),
             [] {
                 return std::vector{field("seed", textInput()), field("sample_size", numberInput(0)->with(25)),
                                    field("from", dateInput(), optional), field("to", dateInput(), optional)};
             },
             exportOfSample, describeSample}};
}

class Audit : public Page {
public:
    explicit Audit(Desk& desk) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(12);
        for (const Duty& duty : auditDuties()) {
            auto* card = new DetailCard(duty.title);
            QPushButton* start = card->addButton(duty.title + "…", [&desk, duty] {
                Form::open(desk, {.title = duty.title,
                                  .intro = duty.purpose,
                                  .fields = duty.fields(),
                                  .submit = Tr::tr("Start"),
                                  .call = duty.call,
                                  .done = following(desk, duty.title, duty.describe)});
            });
            card->layout()->addWidget((new Label(duty.purpose, Tone::Muted))->wrapped());
            layout->addWidget(card);
            if (focusProxy() == nullptr) {
                setFocusProxy(start);
            }
        }
        layout->addStretch();
    }

    void open(const Parameters& /*filter*/) override {}
    void refresh() override {}
};

} // namespace

Page* auditPage(Desk& desk) {
    return new Audit(desk);
}

} // namespace counterfoil::gui
