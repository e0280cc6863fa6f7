#include "gui/screens/table_file.h"

#include "core/values/limits.h"
#include "gui/screens/common.h"
#include "gui/widgets/forms/file_choice.h"

#include <QHeaderView>
#include <QSaveFile>
#include <QSettings>
#include <QStandardItemModel>
#include <QTableView>

namespace counterfoil::gui {
namespace {

/// A packed file is read from its end, but the start of a text is enough.
QByteArray bytesToPreview(const std::string& path) {
    QByteArray bytes = contentsOf(path, maxImportBytes);
    const bool packed = bytes.startsWith("PK") || bytes.startsWith("\x1F\x8B") || bytes.startsWith("\xD0\xCF");
    return packed ? bytes : bytes.left(1024 * 1024);
}

/// The first rows of a file as the server reads them, in which a wrong encoding shows before anything is posted.
class FilePreview : public QWidget, public Input {
public:
    FilePreview(Desk& desk, TableFileSpec spec, Input& file, Input& encoding)
        : desk_(desk), spec_(std::move(spec)), file_(file), encoding_(encoding) {
        table_->setObjectName("previewed");
        table_->setModel(rows_);
        table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        table_->setFocusPolicy(Qt::NoFocus);
        table_->setWordWrap(false);
        table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
        table_->setFixedHeight(9 * fontMetrics().height());
        auto* top = new QHBoxLayout;
        top->addWidget(status_->wrapped(), 1);
        top->addWidget(makeLink(Tr::tr("Download a template…"), [this] { chooseTemplateFile(); }), 0, Qt::AlignTop);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addLayout(top);
        layout->addWidget(table_);

        file_.edited = spec_.source->edited = [this] { refresh(); };
        encoding_.edited = [this] {
            QSettings().setValue(encodingKey(), qtext(typedIn(encoding_)));
            refresh();
        };
        refresh();
    }

    QWidget* widget() override { return this; }
    QJsonValue value() const override { return {}; }
    void setValue(const QJsonValue& /*value*/) override {}

private:
    QString encodingKey() const { return qtext("encodings/" + spec_.type() + '/' + typedIn(*spec_.source)); }

    void say(const QString& text, Tone tone) {
        status_->setText(text);
        status_->setTone(tone);
    }

    void refresh() {
        const QString remembered = QSettings().value(encodingKey()).toString();
        encoding_.setValue(remembered.isEmpty() ? QJsonValue() : remembered);
        previewing_ = {};
        rows_->clear();
        table_->hide();
        const std::string path = typedIn(file_);
        say(path.empty() ? Tr::tr("Choose a file to see its first rows.") : Tr::tr("Reading the file…"), Tone::Muted);
        if (path.empty()) {
            return;
        }
        try {
            const Call call{.path = "/previews",
                            .query = {{"type", spec_.type()}, {"encoding", typedIn(encoding_)}},
                            .body = bytesToPreview(path),
                            .contentType = "application/octet-stream",
                            .formToken = newFormToken()};
            previewing_ = desk_.api().send(call, [this](const Answer& answer) { present(answer); });
        } catch (const BadInput& bad) {
            say(bad.what(), Tone::Bad);
        }
    }

    void present(const Answer& answer) {
        if (answer.trouble) {
            say(explain(*answer.trouble), Tone::Bad);
            return;
        }
        const QJsonArray columns = listAt(answer.body, "/columns");
        QStringList headers;
        QStringList unread;
        for (const auto& column : columns) {
            headers << qtextAt(column, "/header");
            if (memberAt(column, "/read") != true && !headers.back().isEmpty()) {
                unread << headers.back();
            }
        }
        rows_->setHorizontalHeaderLabels(headers);
        for (int at = 0; const auto& row : listAt(answer.body, "/rows")) {
            rows_->setVerticalHeaderItem(at, new QStandardItem(qtextAt(row, "/line")));
            for (int column = 0; const auto& cell : listAt(row, "/cells")) {
                rows_->setItem(at, column++, new QStandardItem(cell.toString().simplified()));
            }
            ++at;
        }
        table_->show();
        table_->resizeColumnsToContents();
        const QString layout = worded(messageAt(answer.body, "/layout"));
        const QString sheet = qtextAt(answer.body, "/sheet");
        constexpr qsizetype mostNamed = 5;
        const QString named = unread.mid(0, mostNamed).join(", ") + (unread.size() > mostNamed ? "…" : "");
        say(joinSentences({sheet.isEmpty()
                               ? Tr::tr("Read as %1. If words are garbled, choose another encoding.").arg(layout)
                               : Tr::tr("The sheet “%1” is read as %2.").arg(sheet, layout),
                           unread.empty() ? QString() : Tr::tr("Columns that are not read: %1.").arg(named)}),
            Tone::Plain);
    }

    void chooseTemplateFile() {
        const std::string type = spec_.type();
        chooseFileToWrite(
            this, Tr::tr("%1 template").arg(wordFor(type, "files")) + ".xlsx", [this, type](const QString& path) {
                const Call call{.path = pathOf({"file-templates", type}),
                                .query = {{"format", path.endsWith(".csv", Qt::CaseInsensitive) ? "csv" : "xlsx"},
                                          {"language", std::string(codeOf(readersLanguage()))}},
                                .forFile = true};
                downloading_ =
                    desk_.api().send(call, [this, path](const Answer& answer) { saveTemplate(path, answer); });
            });
    }

    void saveTemplate(const QString& path, const Answer& answer) {
        QSaveFile file(path);
        if (answer.trouble) {
            say(explain(*answer.trouble), Tone::Bad);
        } else if (file.open(QIODevice::WriteOnly) && file.write(answer.file) == answer.file.size() && file.flush() &&
                   file.commit()) {
            say(Tr::tr("Saved as %1").arg(path), Tone::Good);
        } else {
            say(Tr::tr("It could not be done: %1").arg(file.errorString()), Tone::Bad);
        }
    }

    Desk& desk_;
    TableFileSpec spec_;
    Input& file_;
    Input& encoding_;
    Label* status_ = new Label;
    QTableView* table_ = new QTableView(this);
    QStandardItemModel* rows_ = new QStandardItemModel(this);
    Pending previewing_;
    Pending downloading_;
};

} // namespace

std::vector<Field> aroundTableFile(Desk& desk, std::vector<Field> before, TableFileSpec spec,
                                   const std::vector<Field>& after) {
    const Field file = field("file", fileInput(spec.pattern));
    const Field encoding = encodingField();
    auto* preview = new FilePreview(desk, std::move(spec), *file.input, *encoding.input);
    before.insert(before.end(), {file, encoding, {"preview", {}, preview, optional}});
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

} // namespace counterfoil::gui
