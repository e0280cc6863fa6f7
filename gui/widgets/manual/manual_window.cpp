#include "gui/widgets/manual/manual_window.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/look/labels.h"
#include "gui/widgets/look/screen_room.h"
#include "gui/widgets/manual/manual_text.h"
#include "gui/widgets/manual/manual_view.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QShortcut>

#include <algorithm>

namespace counterfoil::gui {
namespace {

class ManualWindow : public QWidget {
public:
    ManualWindow() {
        setObjectName("manual");
        setWindowTitle(Tr::tr("Counterfoil's manual"));
        setAttribute(Qt::WA_DeleteOnClose);
        setAttribute(Qt::WA_QuitOnClose, false);
        auto* columns = new QHBoxLayout;
        columns->addWidget(makeContents());
        columns->addWidget(view_, 1);
        auto* rows = new QVBoxLayout(this);
        rows->setContentsMargins({});
        rows->setSpacing(0);
        rows->addLayout(makeBar());
        rows->addLayout(columns, 1);

        connect(new QShortcut(QKeySequence("Alt+Left"), this), &QShortcut::activated, view_, &ManualView::goBack);
        connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, &QWidget::close);
        connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this,
                [this] { words_->setFocus(Qt::ShortcutFocusReason); });
        connect(view_, &ManualView::moved, this, &ManualWindow::showWhereabouts);
        resize(QSize(1000, 760).boundedTo(roomFor(*this)));
        view_->visit(pages_.front());
        view_->setFocus();
    }

    bool isInDesksLanguage() const { return pages_ == manualPages(); }

protected:
    void resizeEvent(QResizeEvent* event) override {
        contents_->setHidden(isNarrow());
        QWidget::resizeEvent(event);
    }

private:
    bool isNarrow() const { return width() < 600 + contents_->minimumWidth(); }
    static QUrl addressOf(const QListWidgetItem& line) { return line.data(Qt::UserRole).toUrl(); }

    QLayout* makeBar() {
        back_ = makeButton(Tr::tr("← Back"), [this] { view_->goBack(); });
        words_->setObjectName("find");
        words_->setPlaceholderText(Tr::tr("Find in the manual  (Ctrl+F)"));
        words_->setAccessibleName(words_->placeholderText());
        connect(words_, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
        connect(words_, &QLineEdit::textChanged, verdict_, &QLabel::clear);
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(10, 8, 10, 8);
        bar->setSpacing(8);
        bar->addWidget(makeButton(Tr::tr("Contents"), [this] { contents_->setVisible(contents_->isHidden()); }));
        bar->addWidget(back_);
        bar->addWidget(words_, 1);
        bar->addWidget(makeButton(Tr::tr("Find next"), [this] { findNext(); }));
        bar->addWidget(verdict_);
        return bar;
    }

    QWidget* makeContents() {
        contents_->setObjectName("sidebar");
        contents_->setAccessibleName(Tr::tr("Contents"));
        contents_->setFixedWidth(34 * fontMetrics().horizontalAdvance('0'));
        contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        QFont bold = font();
        bold.setBold(true);
        for (const QUrl& page : pages_) {
            QTextDocument document;
            readManualPage(page, document);
            texts_ << document.toPlainText();
            for (const Heading& heading : headingsOf(document)) {
                auto* line = new QListWidgetItem(QString(3L * (heading.level - 1), ' ') + heading.text, contents_);
                line->setData(Qt::UserRole, heading.level == 1 ? page : page.resolved('#' + heading.anchor));
                line->setFont(heading.level == 1 ? bold : font());
                line->setToolTip(plainTip(heading.text));
                line->setSizeHint({0, fontMetrics().height() + 8});
            }
        }
        const auto follow = [this](const QListWidgetItem* line) {
            if (isNarrow()) {
                contents_->hide();
            }
            view_->visit(addressOf(*line));
        };
        connect(contents_, &QListWidget::itemClicked, this, follow);
        connect(contents_, &QListWidget::itemActivated, this, follow);
        return contents_;
    }

    /// The contents list the headings of the page in view, and only the titles of the others.
    void showWhereabouts() {
        back_->setEnabled(view_->canGoBack());
        const QListWidgetItem* chosen = contents_->currentItem();
        if (chosen == nullptr || !addressOf(*chosen).matches(view_->page(), QUrl::RemoveFragment)) {
            contents_->setCurrentItem(nullptr);
        }
        for (int row = 0; row < contents_->count(); ++row) {
            QListWidgetItem* line = contents_->item(row);
            const QUrl address = addressOf(*line);
            line->setHidden(address.hasFragment() && !address.matches(view_->page(), QUrl::RemoveFragment));
            if (address == view_->page() && contents_->currentItem() == nullptr) {
                contents_->setCurrentItem(line);
            }
        }
    }

    /// Goes on into the following pages, and round to the first.
    void findNext() {
        const QString words = words_->text().trimmed();
        if (words.isEmpty() || view_->findOnPage(words)) {
            return;
        }
        const auto current = static_cast<std::size_t>(std::ranges::find(pages_, view_->page()) - pages_.begin());
        for (std::size_t step = 1; step <= pages_.size(); ++step) {
            const std::size_t next = (current + step) % pages_.size();
            if (texts_[static_cast<qsizetype>(next)].contains(words, Qt::CaseInsensitive)) {
                view_->visit(pages_[next]);
                view_->findOnPage(words);
                return;
            }
        }
        verdict_->setText(Tr::tr("Not found"));
    }

    const std::vector<QUrl> pages_ = manualPages();
    /// Of `pages_`, for finding.
    QStringList texts_;
    QListWidget* contents_ = new QListWidget;
    ManualView* view_ = new ManualView;
    QPushButton* back_ = nullptr;
    QLineEdit* words_ = new QLineEdit;
    Label* verdict_ = new Label({}, Tone::Warning);
};

} // namespace

QWidget& openManual() {
    static QPointer<ManualWindow> window;
    if (window != nullptr && !(window->isVisible() && window->isInDesksLanguage())) {
        delete window;
    }
    if (window == nullptr) {
        window = new ManualWindow;
    }
    window->setWindowState(window->windowState() & ~Qt::WindowMinimized);
    window->show();
    window->raise();
    window->activateWindow();
    return *window;
}

} // namespace counterfoil::gui
