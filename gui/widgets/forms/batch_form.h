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
};

/// One action on several rows. They are sent in turn, each under a token of its own, so each is done once however often
/// it is sent. The form stays open and shows what became of each.
class BatchForm : public Dialog {
public:
    BatchForm(Desk& desk, BatchSpec spec);

    QString loss() const override;

private:
    enum class Result { Unsent, InDoubt, Done, Refused };

    struct Item {
        Record row;
        std::string token = newFormToken();
        Result result = Result::Unsent;
        QString detail;
    };

    std::ptrdiff_t countOf(Result result) const;
    bool hasRowsToSend() const { return countOf(Result::Unsent) + countOf(Result::InDoubt) > 0; }
    /// Once a row is done, or may be, the rest must go with the same values.
    bool isCommitted() const { return countOf(Result::Done) + countOf(Result::InDoubt) > 0; }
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
