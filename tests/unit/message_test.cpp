#include "core/model/wire.h"
#include "core/values/message.h"
#include "tests/runner/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <random>

namespace counterfoil::test {

/// Sentences as values: their wording, and their forms in the book and on the wire.
class MessageTest : public QObject {
    Q_OBJECT

    static std::string inChinese(const Message& message) {
        return message.worded(
            {Language::Chinese, [](std::string_view word) { return std::string(word == "paid" ? "已支付" : word); }});
    }

    static QJsonValue parsed(const std::string& text) {
        return QJsonDocument::fromJson(QByteArray::fromStdString('[' + text + ']')).array().at(0);
    }

    static Message nested(int depth) {
        Message message = Message::verbatim("x");
        for (int level = 1; level < depth; ++level) {
            message = Message::of("(%1)", message);
        }
        return message;
    }

    static Message anyMessage(std::mt19937& random, int depth) {
        const std::array<std::string_view, 8> texts{"", "%1", "茶 😀", "\"\\\n", "\x1E", "\x1E\"a\"", {"a\0b", 3}, "{"};
        const std::string_view text = texts.at(random() % texts.size());
        switch (random() % (depth > 0 ? 5 : 3)) {
        case 0:
            return Message::verbatim(text);
        case 1:
            return Message::word(Word("paid", text));
        case 2:
            return Message::of("is empty");
        case 3:
            return Message::list({anyMessage(random, depth - 1), anyMessage(random, depth - 1)}, text);
        default:
            return Message::of("Line %1: %2.", text, anyMessage(random, depth - 1));
        }
    }

private slots:
    void wordsEachTypeOfArgument() {
        const Message list = Message::list({Message::verbatim("a"), Message::of("is empty")});
        QCOMPARE(Message::of("%6|%5|%4|%3|%2|%1|%1|%7 100%", "text", -7, Amount(1999, Currency()),
                             parseDate("2027-01-31").value(), Word("yes", "true"), list)
                     .english(),
                 "a, is empty|true|2027-01-31|19.99 CNY|-7|text|text|%7 100%");
        QVERIFY(Message().empty() && Message::verbatim("").empty() && Message::list({}).empty());
        QVERIFY(!Message::of("is empty").empty());
    }

    void translatesWhatIsNestedButNotText() {
        QCOMPARE(inChinese(Message::of("Line %1: %2.", 7, Message::of("is empty"))), "第 7 行：为空。");
        QCOMPARE(inChinese(Message::of("Line %1: %2.", 7, "is empty")), "第 7 行：is empty。");
        QCOMPARE(inChinese(Message::verbatim("is empty")), "is empty");
        QCOMPARE(inChinese(Message::of("The state of order %1 is %2.", "paid", Word("paid"))),
                 "订单 paid 的状态为“已支付”。");
        QCOMPARE(inChinese(Message::word(Word("unheard_of", "unheard of"))), "unheard of");
        QCOMPARE(inChinese(Message::of("No catalogue says that it %1.", Message::of("is empty"))),
                 "No catalogue says that it 为空.");
    }

    void keepsMarkersInAUsersText() {
        const Message message = Message::of("Line %1: %2.", "%2", "%1 %n %L1");
        QCOMPARE(message.english(), "Line %2: %1 %n %L1.");
        QCOMPARE(inChinese(message), "第 %2 行：%1 %n %L1。");
    }

    void comesBackFromTheBookAndTheWire() {
        std::mt19937 random(1);
        for (int round = 0; round < 1000; ++round) {
            const Message message = anyMessage(random, 4);
            QCOMPARE(Message::fromStored(message.stored()), message);
            QCOMPARE(Message::fromWire(parsed(json::serialize(toJson(message)))), message);
        }
    }

    void readsAnOlderBooksTextAsItIs() {
        for (const char* text : {"", "Line 7: is empty.", R"({"id":"is empty","args":[]})", "\x1E{cut"}) {
            QCOMPARE(Message::fromStored(text), Message::verbatim(text));
        }
        QCOMPARE(Message::verbatim("plain").stored(), "plain");
    }

    void storesItsEnglishWhereItDoesNotFit() {
        const Message message = Message::of("Line %1: %2.", 7, "茶叶");
        QCOMPARE(message.stored(20), "Line 7: 茶叶.");
        QCOMPARE(message.stored(13), "Line 7: 茶");
        QCOMPARE(nested(Message::maxDepth + 1).stored(), nested(Message::maxDepth + 1).english());
    }

    void yieldsToTheHashedText() {
        const Message message = Message::of("Line %1: %2.", 7, Message::of("is empty"));
        QCOMPARE(Message::beside("Line 7: is empty.", message.stored()), message);
        QCOMPARE(Message::beside("Line 8: is empty.", message.stored()), Message::verbatim("Line 8: is empty."));
        QCOMPARE(Message::beside("Line 7: is empty.", ""), Message::verbatim("Line 7: is empty."));
    }

    void refusesWhatIsMalformed() {
        for (const char* wire :
             {"7", "null", "[]", "{}", R"({"id":"a"})", R"({"id":7,"args":[]})", R"({"id":"%1","args":[7]})",
              R"({"word":"a","args":[]})", R"({"list":",","args":[]})"}) {
            QVERIFY2(!Message::fromWire(parsed(wire)), wire);
        }
    }

    void limitsDepthAndSize() {
        const auto passes = [](const Message& message) { return Message::fromWire(message.toWire()).has_value(); };
        const auto listOf = [](std::size_t items) { return Message::list(std::vector(items, Message::verbatim("x"))); };
        QVERIFY(passes(nested(Message::maxDepth)));
        QVERIFY(!passes(nested(Message::maxDepth + 1)));
        QVERIFY(passes(listOf(Message::maxParts - 1)));
        QVERIFY(!passes(listOf(Message::maxParts)));
        QVERIFY(passes(Message::of("%1%1", std::string(Message::maxLength / 2, 'x'))));
        QVERIFY(!passes(Message::of("%1%1.", std::string(Message::maxLength / 2, 'x'))));

        // A few hundred bytes on the wire, and ten gigabytes in words.
        Message swelling = Message::verbatim("x");
        for (int level = 0; level < 10; ++level) {
            swelling = Message::of("%1%1%1%1%1%1%1%1%1%1", swelling);
        }
        QVERIFY(!passes(swelling));
        QVERIFY(!passes(Message::of("It leaves its argument out.", swelling)));
    }

    void aTablesIntegerIsExactOrRefused() {
        const auto cellFrom = [](const std::string& number) {
            const std::string page = R"({"columns":[{"name":"count","type":"integer"}],"rows":[[)" + number + "]]}";
            return std::get<std::int64_t>(tableFromWire(parsed(page)).rows.at(0).at(0));
        };
        QCOMPARE(cellFrom("9007199254740993"), std::int64_t{9'007'199'254'740'993});
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, cellFrom("1.5"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, cellFrom("99999999999999999999"));
    }

    void travelsBesideItsEnglish() {
        const Message message = Message::of("is empty");
        const Table table{{{.name = "detail", .sense = "drafts", .identifies = true},
                           {.name = "details", .shown = Shown::Details, .members = {{"amount", ColumnType::Amount}}}},
                          {{"typed", "{}"}, {message, {}}}};
        const json::value page = toJson(table);
        QCOMPARE(stringOf(page.at_pointer("/rows/1/0")), "is empty");
        QCOMPARE(tableFromWire(parsed(json::serialize(page))), table);

        const Problem problem{Code::InvalidRequest, message, {{"line", 7}}};
        QCOMPARE(stringOf(toJson(problem).at("detail")), "is empty");
        QVERIFY(!toJson(problem).contains("detail_message"));

        json::object shown;
        putMessage(shown, "note", Message::verbatim("typed"));
        putMessage(shown, "error", message);
        QCOMPARE(json::serialize(shown),
                 R"({"note":"typed","error":"is empty","error_message":{"args":[],"id":"is empty"}})");
    }
};

COUNTERFOIL_SUITE(MessageTest)

} // namespace counterfoil::test

#include "message_test.moc"
