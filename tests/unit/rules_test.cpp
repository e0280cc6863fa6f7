#include "core/model/stored_request.h"
#include "core/rules/engine/kinds.h"
#include "core/rules/engine/receipt.h"
#include "tests/runner/suite.h"
#include "tests/unit/rules_cases.h"

#include <QRegularExpression>

#include <set>

namespace counterfoil::test {

class RulesTest : public QObject {
    Q_OBJECT

    static std::string withSign(std::int64_t change) { return (change < 0 ? "" : "+") + std::to_string(change); }

    static QString withoutProvidersNumbers(const std::string& text) {
        static const QRegularExpression number("([TR])[0-9a-f]{31}");
        return QString::fromStdString(text).replace(number, "\\1*");
    }

    /// As RuleCase::outcome describes it.
    static std::string summaryOf(const Posted& posted, const RulesBook& book) {
        std::string text = posted.voucher->kind;
        for (const Line& line : posted.posting.lines) {
            text += ' ' + line.name.value + withSign(line.change.minor());
        }
        for (const Line& hold : posted.posting.holds) {
            text += " held:" + hold.name.value + withSign(hold.change.minor());
        }
        for (const StockMove& move : posted.posting.moves) {
            text += ' ' + move.sku.value + withSign(move.onHandChange) + '/' + withSign(move.reservedChange);
        }
        for (const Standing& standing : posted.posting.standings) {
            text += ' ' + book.journal.at(standing.voucher.value - 1).voucher->kind + '=';
            text += standing.state.word();
            if (standing.exception) {
                text += '!' + standing.exception->code + ':';
                text += wordOf(standing.exception->state);
            }
        }
        return text;
    }

    static QString outcomeOf(const RuleCase& one, RulesBook& book) {
        std::for_each(one.steps.begin(), one.steps.end() - 1, [&](const RuleStep& step) { step(book); });
        const std::size_t before = book.journal.size();
        std::string text;
        try {
            one.steps.back()(book);
        } catch (const Failure& refusal) {
            text = std::string(refusal.problem().code.word) + ": " + refusal.problem().detail.english();
            return withoutProvidersNumbers(text);
        }
        for (std::size_t at = before; at < book.journal.size(); ++at) {
            text += (text.empty() ? "" : " | ") + summaryOf(book.journal[at], book);
        }
        return QString::fromStdString(text);
    }

    /// The book that the case of this name leaves.
    RulesBook bookAfter(std::string_view name) const {
        RulesBook book;
        outcomeOf(cases_.at(std::ranges::find(cases_, name, &RuleCase::name) - cases_.begin()), book);
        return book;
    }

    std::vector<RuleCase> cases_;

private slots:
    void initTestCase() { cases_ = allRuleCases(); }

    void decides_data() {
        QTest::addColumn<int>("place");
        for (int place = 0; place < std::ssize(cases_); ++place) {
            QTest::newRow(cases_[place].name) << place;
        }
    }

    void decides() {
        QFETCH(int, place);
        const RuleCase& one = cases_[place];
        RulesBook book;
        QCOMPARE(outcomeOf(one, book), one.outcome);
        for (const Posted& posted : book.journal) {
            QCOMPARE(encode(decodePosting(posted.voucher->posting)), posted.voucher->posting);
        }
        if (one.details != nullptr) {
            const json::value stored = json::parse(book.journal.back().voucher->posting);
            QCOMPARE(withoutProvidersNumbers(json::serialize(stored.at("details"))), one.details);
        }
    }

    void hasACaseForEveryKind() {
        std::set<std::string> posted;
        for (const RuleCase& one : cases_) {
            for (const QString& voucher : QString(one.outcome).split(" | ")) {
                posted.insert(voucher.section(' ', 0, 0).toStdString());
            }
        }
        for (const rules::Kind& kind : rules::allKinds) {
            QVERIFY2(posted.contains(std::string(kind.name)), std::string(kind.name).c_str());
            QCOMPARE(std::ranges::count(rules::allKinds, kind.name, &rules::Kind::name), 1);
        }
    }

    void showsDetailsOnAReceiptAsTheyWereStored() {
        const Voucher voucher{.request = "{}", .posting = R"({"details":{"trade_no":"W1","other":1,"channel":"c"}})"};
        QVERIFY(rules::receiptOf(voucher).ends_with(R"("items":[],"trade_no":"W1","other":1,"channel":"c"})"));
    }

    void givesTheMessagesOfWhatItHashesInEnglish() {
        const Posted failed = bookAfter("refund failed").journal.back();
        const Message reason = Message::of("WeChat Pay reports the refund as %1.", "ABNORMAL");
        QVERIFY(failed.wordedMemo == reason);
        QCOMPARE(failed.voucher->memo, reason.english());
        const Message detail = failed.posting.standings.front().exception->detail;
        QVERIFY(detail == Message::of("The buyer was not paid, and the merchant has the money again. %1", reason));
        QVERIFY(decodePosting(failed.voucher->posting).standings.front().exception->detail ==
                Message::verbatim(detail.english()));
    }

    void readsWhatOnlyARequestSays() {
        const auto readAfter = [this](const char* name) {
            return storedRequestOf(*bookAfter(name).journal.back().voucher);
        };
        const StoredRequest fees = readAfter("channel's fees");
        QCOMPARE(fees.maker + ' ' + fees.approver, "li wu");
        QCOMPARE(fees.fees, Money(6));
        QCOMPARE(readAfter("restore").backupMadeAt, parseInstant("2027-02-01T00:00:00.000Z"));
        QCOMPARE(readAfter("setting").setting->subject, "shop");
        QVERIFY(!readAfter("adjustment").counted);
        QVERIFY(!readAfter("payout").fees);
    }

    void refusesAStateThatNoLifecycleHas() {
        QVERIFY(LifeState::fromStored("in_suspense") == SuspenseState::InSuspense);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, LifeState::fromStored("open"));
    }
};

COUNTERFOIL_SUITE(RulesTest)

} // namespace counterfoil::test

#include "rules_test.moc"
