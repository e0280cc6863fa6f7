#include "gui/screens/common.h"
#include "gui/screens/payout_forms.h"

namespace counterfoil::gui {
namespace {

/// A line for each column of the bank's sheet, from the left.
class SheetColumnsInput : public QWidget, public Input {
public:
    SheetColumnsInput() : rows_(new QVBoxLayout) {
        auto* all = new QVBoxLayout(this);
        all->setContentsMargins({});
        all->addLayout(rows_);
        all->addWidget(makeLink(Tr::tr("Add a column"), [this] { addLine({}); }), 0, Qt::AlignLeft);
    }

    QWidget* widget() override { return this; }

    QJsonValue value() const override {
        QJsonArray columns;
        for (const auto& [frame, heading, content, text] : lines_) {
            if (typedIn(*heading).empty()) {
                throw BadInput(Tr::tr("Each column needs a heading."));
            }
            columns.append(QJsonObject{{"heading", heading->text().simplified()},
                                       {"field", content->value()},
                                       {"text", text->isEnabled() ? text->text().simplified() : QString()}});
        }
        return columns.isEmpty() ? QJsonValue() : columns;
    }

    void setValue(const QJsonValue& value) override {
        for (const auto& column : value.toArray()) {
            addLine(column.toObject());
        }
    }

private:
    struct Line {
        QWidget* frame;
        LineInput* heading;
        ChoiceInput* content;
        LineInput* text;
    };

    std::vector<Line>::iterator lineOf(const QWidget* frame) { return std::ranges::find(lines_, frame, &Line::frame); }

    void addLine(const QJsonObject& column) {
        const Line line{
            new QWidget, textInput()->hinting(Tr::tr("The bank's heading"))->with(column["heading"]),
            new ChoiceInput({"text", "reference", "payee_name", "payee_account", "payee_bank", "amount", "currency",
                             "memo", "line", "date", "merchant", "payer_name", "payer_account", "payer_bank"}),
            textInput()->with(column["text"])};
        line.heading->setObjectName("heading");
        line.heading->setAccessibleName(Tr::tr("The bank's heading"));
        line.content->setObjectName("field");
        line.text->setAccessibleName(wordFor("text"));
        connect(line.content, &QComboBox::currentIndexChanged, this,
                [line] { line.text->setEnabled(typedIn(*line.content) == "text"); });
        if (!column.isEmpty()) {
            line.content->setValue(column["field"]);
        }
        auto* cells = new QHBoxLayout(line.frame);
        cells->setContentsMargins({});
        cells->addWidget(line.heading, 3);
        cells->addWidget(line.content);
        cells->addWidget(line.text, 2);
        cells->addWidget(makeLink(Tr::tr("Move up"), [this, line] { moveUp(line.frame); }));
        cells->addWidget(makeLink(Tr::tr("Remove"), [this, line] {
            lines_.erase(lineOf(line.frame));
            line.frame->hide();
            rows_->removeWidget(line.frame);
            line.frame->deleteLater();
        }));
        rows_->addWidget(line.frame);
        lines_.push_back(line);
    }

    void moveUp(QWidget* frame) {
        if (const auto line = lineOf(frame); line != lines_.begin()) {
            std::iter_swap(line, line - 1);
            rows_->removeWidget(frame);
            rows_->insertWidget(static_cast<int>(line - 1 - lines_.begin()), frame);
        }
    }

    QVBoxLayout* rows_;
    std::vector<Line> lines_;
};

/// To start from, where none has been arranged.
QJsonArray usualSheetColumns() {
    QJsonArray columns;
    for (const char* content : {"reference", "payee_name", "payee_account", "payee_bank", "amount", "memo"}) {
        columns.append(QJsonObject{{"heading", wordFor(content)}, {"field", content}});
    }
    return columns;
}

void openSheetForm(Desk& desk, const std::string& path, const QJsonValue& sheet) {
    auto* file = new ChoiceInput({"xlsx", "csv"});
    file->setValue(memberAt(sheet, "/file"));
    auto* columns = new SheetColumnsInput;
    const QJsonArray arranged = listAt(sheet, "/columns");
    columns->setValue(arranged.isEmpty() ? usualSheetColumns() : arranged);
    Form::open(desk, {.title = Tr::tr("Arrange the bank's sheet"),
                      .intro = Tr::tr("Copy the headings from your bank's template, from left to right. Put the "
                                      "reference in a column that the bank shows on its statements."),
                      .fields = {field("file", file), {"columns", {}, columns}},
                      .submit = Tr::tr("Propose the sheet"),
                      .call = postTo(path),
                      .done = reporting(desk, Tr::tr("Saved."))});
}

} // namespace

ListAction bankSheetAction(Desk& desk) {
    const auto open = [&desk, pending = std::make_shared<Pending>()](const Record& row) {
        const std::string path = pathOf({"paying-accounts", row.key("account"), "sheet"});
        *pending = desk.api().send({path}, [&desk, path](const Answer& answer) {
            if (answer.trouble) {
                desk.report(explain(*answer.trouble));
            } else {
                openSheetForm(desk, path, answer.body);
            }
        });
    };
    return {.text = Tr::tr("Arrange the bank's sheet") + "…", .need = Need::Prepare, .onRow = open};
}

} // namespace counterfoil::gui
