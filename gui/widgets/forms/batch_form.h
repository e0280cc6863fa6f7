#pragma once

#include "gui/widgets/forms/dialog.h"
#include "gui/widgets/forms/fields.h"
#include "gui/widgets/lists/table_view.h"

namespace counterfoil::gui {

struct BatchSpec {
    /// Also the button's text.
    QString title;
    QString intro;
    std::vector<Record> rows;
    /// The rows' columns to show.
    std::vector<std::string> about;
    /// What is typed goes with every row.
    std::vector<Field> fields;
    std::function<Call(const Record& row, QJsonObject values)> call;
    /// What to show beside a row that is done, from its answer.
    std::function<QString(const QJsonValue&)> outcome;
    /// The member of an answer that is shown only once, such as a new key.
    std::string secret;
};

/// The cells in which all the rows agree. The others are empty, so that no form offers one row's value for all.
Record commonTo(const std::vector<Record>& rows);

/// One action on several rows. They are sent in turn, each under a token of its own, so each is done once however often
/// it is sent. The form stays open and shows what became of each.
class BatchForm : public Dialog {
public:
    /// Makes one and opens it.
    static void open(Desk& desk, BatchSpec spec);
    BatchForm(Desk& desk, BatchSpec spec);

    QString loss() const override;
    /// A form that has dealt with every row counts as accepted, however it is closed.
    void done(int result) override;

private:
    enum class Result { Unsent, InDoubt, Done, Refused };

    struct Item {
        Record row;
        std::string token = newFormToken();
        Result result = Result::Unsent;
        /// Why it is not done.
        QString detail;
        QString outcome;
        QString secret;
    };

    std::ptrdiff_t countOf(Result result) const;
    bool hasRowsToSend() const { return countOf(Result::Unsent) + countOf(Result::InDoubt) > 0; }
    /// Once a row is done, or may be, the rest must go with the same values.
    bool isCommitted() const { return countOf(Result::Done) + countOf(Result::InDoubt) > 0; }
    bool isFinished() const { return isCommitted() && !hasRowsToSend(); }
    bool anyHas(QString Item::* text) const;
    void submit();
    void sendFrom(std::size_t first);
    void take(std::size_t at, const Answer& answer);
    void stop();
    void showRows();

    Desk& desk_;
    BatchSpec spec_;
    std::vector<Item> items_;
    QJsonObject values_;
    Fields* fields_;
    TableView* table_;
    QPushButton* leave_;
    QPushButton* submit_;
    Pending pending_;
};

} // namespace counterfoil::gui
