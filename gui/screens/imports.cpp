#include "gui/screens/import_forecast.h"
#include "gui/screens/pages.h"
#include "gui/screens/table_file.h"
#include "gui/widgets/forms/batch_form.h"
#include "gui/widgets/lists/exporting.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QProgressBar>
#include <QTabWidget>

namespace counterfoil::gui {
namespace {

ChoiceInput* importTypeInput() {
    auto* choice = new ChoiceInput({"vouchers"});
    choice->offering(Tr::tr("Stock received: adds to what is there"), "stock");
    choice->offering(Tr::tr("Stock count: replaces what is there"), "stock-count");
    return choice->offering(wordFor("opening-balances"), "opening-balances");
}

void openImport(Desk& desk) {
    LineInput* merchant = new MerchantInput(desk);
    merchant->hinting(Tr::tr("Leave empty if the file has a merchant column"));
    ChoiceInput* type = importTypeInput();
    Form::open(
        desk,
        {.title = Tr::tr("Import a file"),
         .intro =
             Tr::tr("An xlsx or CSV file with a header. The same file twice posts nothing twice. Vouchers and opening "
                    "balances wait for a second person's approval."),
         .fields = aroundTableFile(
             desk, {field("type", type)}, {[type] { return typedIn(*type); }, type},
             {field("merchant", merchant, optional),
              field("ignore_columns", textInput()->hinting(Tr::tr("Headers, with commas between them")), optional),
              {"skip_unreadable", {}, new CheckInput(Tr::tr("Post the other rows when some cannot be read")), optional},
              {"dry_run", {}, new CheckInput(Tr::tr("Only check the file, and post nothing")), optional}}),
         .submit = Tr::tr("Import"),
         .call = uploadTo("/imports"),
         .done = [&desk](const QJsonValue& /*import*/) {
             desk.go({"imports"});
             desk.report(Tr::tr("The file is handed in."));
         }});
}

/// Its sender named it, so it is given an ending that no system runs.
QString nameForCopy(const Record& import) {
    const QString name = qtext(fileNameOf(import.key("name")));
    const QStringList harmless{"csv", "tsv", "txt", "xlsx", "gz", "zip"};
    return harmless.contains(QFileInfo(name).suffix(), Qt::CaseInsensitive) ? name : name + ".csv";
}

bool isBeingChecked(const Record& row) {
    return row.key("state") == "held" && row.integer("rows") == 0;
}

/// An import's progress, and the rows that it refused. Until it posts, what its check foresaw.
class ImportDetail : public Detail {
public:
    explicit ImportDetail(Desk& desk)
        : desk_(desk),
          errors_(new ListPage(desk, {.report = "import-errors", .whenEmpty = Tr::tr("No row has been refused.")})) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        progress_->setTextVisible(false);
        tabs_->setTabBarAutoHide(true);
        tabs_->addTab(errors_, wordFor("import-errors"));
        layout->addWidget(summary_);
        layout->addWidget(progress_);
        auto* columns = new QHBoxLayout;
        columns->addWidget(factsArea_, 1);
        columns->addWidget(tabs_, 3);
        layout->addLayout(columns, 1);
    }

    void present(const Record& row) override {
        const auto count = [&row](const char* column) { return showNumber(row.integer(column)); };
        const bool held = row.key("state") == "held";
        const bool wasDryRun = row.key("state") == "done" && row.integer("done") < row.integer("rows");
        if (row.has("error")) {
            summary_->say(fullTextOf(row.cell("error"), {}, desk_.session()), Tone::Bad);
        } else if (isBeingChecked(row)) {
            summary_->say(Tr::tr("The file is being checked, or has no rows. Nothing is posted."), Tone::Plain);
        } else if (held) {
            summary_->say(Tr::tr("Waiting for an approver. Nothing is posted until then."), Tone::Warning);
        } else if (wasDryRun) {
            summary_->say(Tr::tr("The file was only checked. Nothing was posted."), Tone::Plain);
        } else {
            summary_->say(Tr::tr("%1 of %2 rows read: %3 posted, %4 there already, %5 refused.")
                              .arg(count("done"), count("rows"), count("posted"), count("replayed"), count("refused")),
                          row.integer("refused") > 0 ? Tone::Warning : Tone::Good);
        }
        progress_->setVisible(!held && !wasDryRun);
        progress_->setMaximum(std::max(static_cast<int>(row.integer("rows")), 1));
        progress_->setValue(static_cast<int>(row.integer("done")));
        errors_->openWithin({{"search", row.key("id")}});
        showForecast(held || wasDryRun ? row.key("id") : "");
    }

private:
    void showForecast(const std::string& id) {
        if (id == forecastOf_ && !id.empty()) {
            return;
        }
        forecastOf_.clear();
        factsArea_->hide();
        delete std::exchange(firstRows_, nullptr);
        pending_ =
            id.empty() ? Pending() : desk_.api().send({pathOf({"imports", id})}, [this, id](const Answer& answer) {
                if (answer.trouble) {
                    summary_->say(explain(*answer.trouble), Tone::Bad);
                } else if (const QJsonValue forecast = memberAt(answer.body, "/forecast"); !forecast.isNull()) {
                    forecastOf_ = id;
                    facts_->setFacts(factsOfForecast(forecast));
                    factsArea_->show();
                    firstRows_ = firstRowsOfForecast(desk_, forecast);
                    tabs_->insertTab(0, firstRows_, Tr::tr("First rows"));
                    tabs_->setCurrentWidget(numberAt(forecast, "/refused") > 0 ? errors_ : firstRows_);
                }
            });
    }

    Desk& desk_;
    Banner* summary_ = new Banner;
    QProgressBar* progress_ = new QProgressBar;
    Facts* facts_ = new Facts;
    QWidget* factsArea_ = scrolling(facts_);
    QTabWidget* tabs_ = new QTabWidget;
    QWidget* firstRows_ = nullptr;
    ListPage* errors_;
    std::string forecastOf_;
    Pending pending_;
};

/// The form opens only once the forecast has come, so that nobody approves without it.
std::function<void(const Record&)> approvingImport(Desk& desk, std::vector<std::string> about) {
    return [&desk, about = std::move(about), pending = std::make_shared<Pending>()](const Record& row) {
        const Facts::List ofRow = factsOf(row, about, desk.session());
        const std::string path = pathOf({"imports", row.key("id")});
        *pending = desk.api().send({path}, [&desk, ofRow, path](const Answer& answer) {
            if (answer.trouble) {
                desk.report(explain(*answer.trouble));
                return;
            }
            const QJsonValue forecast = memberAt(answer.body, "/forecast");
            Facts::List facts = ofRow;
            std::ranges::copy(factsOfForecast(forecast), std::back_inserter(facts));
            Form* form =
                Form::open(desk, {.title = Tr::tr("Approve and post"),
                                  .intro = Tr::tr("This is what the file would have done when it was handed in."),
                                  .facts = std::move(facts),
                                  .submit = Tr::tr("Approve and post"),
                                  .call = postTo(path + "/approve"),
                                  .done = reporting(desk, Tr::tr("The import has started."))});
            if (numberAt(forecast, "/refused") > 0) {
                form->banner().say(Tr::tr("Some rows will be refused, and the others posted without them."),
                                   Tone::Warning);
            }
        });
    };
}

/// The row, with its forecast in a line under `details`.
Record withForecast(const Record& row, const QJsonValue& forecast) {
    QStringList parts;
    for (const auto& [caption, figure] : factsOfForecast(forecast)) {
        if (!figure.isEmpty()) {
            parts << Tr::tr("%1: %2").arg(caption, figure);
        }
    }
    std::vector<Column> columns = row.columns();
    Row cells = row.cells();
    columns.push_back({"details", ColumnType::Text});
    cells.emplace_back(parts.join("     ").toStdString());
    return {std::move(columns), std::move(cells)};
}

/// Asks for the forecast of each row from `first` on, and then opens the form.
void approveImports(Desk& desk, Pending& pending, const std::shared_ptr<std::vector<Record>>& rows, std::size_t first) {
    if (first == rows->size()) {
        const auto call = [](const Record& row, QJsonObject values) {
            return postTo(pathOf({"imports", row.key("id"), "approve"}))(std::move(values));
        };
        BatchForm::open(desk, {.title = Tr::tr("Approve and post"),
                               .intro = Tr::tr("This is what each file would have done when it was handed in. Rows "
                                               "that are refused do not stop the others."),
                               .rows = *rows,
                               .about = {"name", "details"},
                               .call = call});
        return;
    }
    const Call call{pathOf({"imports", rows->at(first).key("id")})};
    pending = desk.api().send(call, [&desk, &pending, rows, first](const Answer& answer) {
        if (answer.trouble) {
            desk.report(explain(*answer.trouble));
            return;
        }
        rows->at(first) = withForecast(rows->at(first), memberAt(answer.body, "/forecast"));
        approveImports(desk, pending, rows, first + 1);
    });
}

} // namespace

Page* importsPage(Desk& desk) {
    const std::vector<std::string> about{"name", "type", "merchant", "rows", "started_by"};
    const auto othersHeld = [&desk](const Record& row) {
        return row.key("state") == "held" && !isBeingChecked(row) && row.key("started_by") != desk.session().user;
    };
    const auto unfinished = inState({"held", "queued", "running"});
    const auto saveCopy = [&desk](const Record& row) {
        saveAs(desk, nameForCopy(row), pathOf({"imports", row.key("id"), "file"}));
    };
    const auto approveAll = [&desk, pending = std::make_shared<Pending>()](const std::vector<Record>& rows) {
        approveImports(desk, *pending, std::make_shared<std::vector<Record>>(rows), 0);
    };
    ListSpec list{
        .report = "imports",
        .criteria = {by::choice("state", {"held", "queued", "running", "done", "failed", "cancelled"}, {}, "imports"),
                     by::merchant()},
        .columns = {"created_at", "name", "type", "state", "rows", "done", "posted", "refused", "started_by"},
        .newestBy = "id",
        .whenEmpty = Tr::tr("Nothing has been imported yet. A clerk can import vouchers, stock or opening balances."),
        .actions = {{Tr::tr("Import a file") + "…", Need::Prepare, [&desk] { openImport(desk); }},
                    {.text = Tr::tr("Approve and post") + "…",
                     .need = Need::Approve,
                     .onRow = approvingImport(desk, about),
                     .applies = othersHeld,
                     .onRows = approveAll},
                    actionFor(desk, {.verb = Tr::tr("Stop the import"),
                                     .need = Need::Prepare,
                                     .applies = unfinished,
                                     .intro = Tr::tr("Rows that are already posted stay posted."),
                                     .about = about,
                                     .path = "/imports/{id}/cancel",
                                     .done = Tr::tr("Stopped.")}),
                    {.text = Tr::tr("Save a copy…"), .onRow = saveCopy, .applies = unfinished}},
        .busy = [](const Record& row) { return isBeingChecked(row) || inState({"queued", "running"})(row); }};
    return new ListWithDetail(desk, std::move(list), new ImportDetail(desk));
}

} // namespace counterfoil::gui
