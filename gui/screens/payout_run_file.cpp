#include "gui/screens/common.h"
#include "gui/screens/payout_forms.h"
#include "gui/widgets/forms/file_choice.h"

#include <QSaveFile>

namespace counterfoil::gui {
namespace {

/// The place is chosen and opened before the server hears of it, since a run that was saved cannot be cancelled.
class RunFileDialog : public Dialog {
public:
    RunFileDialog(Desk& desk, const Record& run)
        : Dialog(desk.frame(), Tr::tr("Save the file"),
                 Tr::tr("Give it to the bank once. It holds the payees' whole account numbers, and after this the run "
                        "can no longer be cancelled.")),
          desk_(desk), run_(run), saves_(run.integer("saves")), format_(formatsOf(run)) {
        auto* facts =
            new Facts(factsOf(run, {"id", "account", "payout_count", "amount", "run_reference"}, desk.session()));
        auto* fields = new Fields({field("format", format_)});
        facts->alignWith(fields->rows());
        add(facts);
        add(fields);
        addButton(Tr::tr("Cancel"), [this] { reject(); });
        save_ = addMainButton(saves_ > 0 ? Tr::tr("Save it again") : Tr::tr("Save as…"), [this] { choosePlace(); });
        if (saves_ > 0) {
            const Facts::List last = factsOf(run, {"saved_by", "saved_at"}, desk.session());
            banner().say(Tr::tr("%1 saved this file before, at %2. A bank that gets it twice may pay it twice.")
                             .arg(last.at(0).second, last.at(1).second),
                         Tone::Bad);
        }
    }

private:
    static ChoiceInput* formatsOf(const Record& run) {
        auto* formats = new ChoiceInput({});
        for (const std::string format : {"sheet", "pain.001", "xlsx", "csv"}) {
            if (format != "sheet" || run.has("sheet")) {
                formats->offering(wordFor(format, "runs"), format);
            }
        }
        return formats;
    }

    void choosePlace() {
        const std::string format = typedIn(*format_);
        const std::string ending = format == "pain.001" ? "xml" : format == "sheet" ? run_.key("sheet") : format;
        chooseFileToWrite(this, qtext("payout-run-" + run_.key("id") + '.' + ending),
                          [this, format](const QString& path) {
                              if (file_.emplace(path).open(QIODevice::WriteOnly)) {
                                  noteSave(format);
                              } else {
                                  failOnFile();
                              }
                          });
    }

    void noteSave(const std::string& format) {
        save_->setEnabled(false);
        Call call = posting(pathOf({"payout-runs", run_.key("id"), "saves"}),
                            {{"format", qtext(format)}, {"saves", qint64{saves_}}});
        call.formToken = newFormToken();
        pending_ = desk_.api().send(call, [this](const Answer& answer) {
            if (answer.trouble) {
                // Once told that it was saved meanwhile, the user may go on knowingly.
                saves_ = std::max(saves_, numberAt(answer.trouble->facts, "/saves"));
                fail(explain(*answer.trouble));
            } else {
                saves_ = numberAt(answer.body, "/save");
                fetch();
            }
        });
    }

    void fetch() {
        const Call call{.path = pathOf({"payout-runs", run_.key("id"), "saves", std::to_string(saves_)}),
                        .forFile = true};
        pending_ = desk_.api().send(call, [this](const Answer& answer) {
            QSaveFile& file = file_.value();
            if (answer.trouble) {
                fail(explain(*answer.trouble));
            } else if (file.write(answer.file) == answer.file.size() && file.flush() && file.commit()) {
                desk_.report(Tr::tr("Saved as %1").arg(file.fileName()));
                accept();
            } else {
                failOnFile();
            }
        });
    }

    void failOnFile() { fail(Tr::tr("%1: %2").arg(file_.value().fileName(), file_.value().errorString())); }

    void fail(const QString& why) {
        file_.reset();
        banner().say(why, Tone::Bad);
        save_->setText(saves_ > 0 ? Tr::tr("Save it again") : Tr::tr("Save as…"));
        save_->setEnabled(true);
    }

    Desk& desk_;
    Record run_;
    std::int64_t saves_;
    ChoiceInput* format_;
    QPushButton* save_ = nullptr;
    std::optional<QSaveFile> file_;
    Pending pending_;
};

} // namespace

void openRunFile(Desk& desk, const Record& run) {
    (new RunFileDialog(desk, run))->open();
}

} // namespace counterfoil::gui
