#include "gui/screens/window.h"

#include "gui/screens/common.h"
#include "gui/screens/credentials.h"
#include "gui/screens/help.h"
#include "gui/screens/manual_voucher.h"
#include "gui/screens/naming.h"
#include "gui/widgets/look/screen_room.h"
#include "gui/widgets/manual/manual_window.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QListWidget>
#include <QMenuBar>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QToolTip>

namespace counterfoil::gui {
namespace {

constexpr std::chrono::seconds usualBeat(30);
constexpr std::chrono::seconds offlineBeat(2);
/// Of 1366 pixels, less the window's frame.
constexpr int halfOfSmallScreen = 667;

} // namespace

Window::Window(std::shared_ptr<Api> api, Session session)
    : api_(std::move(api)), session_(std::move(session)), sections_(sectionsFor(session_)), tabs_(new QTabBar),
      stack_(new QStackedWidget) {
    setWindowTitle("Counterfoil");
    session_.names = api_->names();
    // The layout's own minimum would count the sidebar, which makes way in a narrow window.
    setMinimumWidth(halfOfSmallScreen);
    for (std::size_t section = 0; section < sections_.size(); ++section) {
        for (const PageEntry& entry : sections_[section].pages) {
            slots_[entry.name] = {section, entry};
        }
    }
    setCentralWidget(new QWidget);
    auto* columns = new QHBoxLayout(centralWidget());
    columns->setContentsMargins({});
    columns->setSpacing(0);
    columns->addWidget(makeSidebar());
    auto* body = new QVBoxLayout;
    columns->addLayout(body, 1);
    body->setContentsMargins(16, 12, 16, 10);
    body->setSpacing(10);
    body->addLayout(makeHeader());
    body->addWidget(offline_);
    body->addWidget(tabs_, 0, Qt::AlignLeft);
    body->addWidget(stack_, 1);
    offline_->setObjectName("offline");
    connect(tabs_, &QTabBar::currentChanged, this,
            [this](int tab) { visit(tabs_->tabData(tab).toString().toStdString(), {}); });

    news_->setObjectName("news");
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(10, 0, 10, 0);
    news_->setMinimumWidth(1);
    statusBar()->addWidget(news_->enlarged(1), 1);
    statusBar()->addPermanentWidget(whereabouts_);
    showNames();
    newsTimer_.setSingleShot(true);
    connect(&newsTimer_, &QTimer::timeout, news_, &QLabel::clear);
    makeMenus();

    connect(api_.get(), &Api::reachableChanged, this, &Window::noteReachable);
    connect(&heartbeat_, &QTimer::timeout, this, &Window::beat);
    heartbeat_.start(usualBeat);
    beat();
    if (!restoreGeometry(QSettings().value("window").toByteArray())) {
        resize(1360, 860);
    }
    // What was saved may be of a larger screen.
    if (const QSize fitting = size().boundedTo(roomFor(*this)); fitting != size()) {
        resize(fitting);
        setWindowState(Qt::WindowMaximized);
    }
}

Window::~Window() {
    // Pages and forms use this Desk, which is gone by the time that Qt would delete them.
    while (auto* dialog = findChild<QDialog*>()) {
        delete dialog;
    }
    delete centralWidget();
}

void Window::askThen(const std::function<void()>& leave) {
    askBeforeLeaving(*this, lossIn(*this), [this, leave] {
        for (Dialog* dialog : dialogsOver(*this)) {
            dialog->hide();
        }
        leave();
    });
}

bool Window::isNarrow() const {
    return width() < halfOfSmallScreen + 2 * sidebar_->minimumWidth();
}

void Window::resizeEvent(QResizeEvent* event) {
    sidebar_->setHidden(isNarrow());
    screens_->setVisible(isNarrow());
    showNames();
    QMainWindow::resizeEvent(event);
}

void Window::showNames() {
    const QString company = showName(Nameable::book(), session_);
    setWindowTitle(company.isEmpty() ? "Counterfoil" : company + " — Counterfoil");
    const QString name = showName(Nameable::user(session_.user), session_);
    const QString user = fontMetrics().elidedText(name.isEmpty() ? qtext(session_.user) : name, Qt::ElideRight,
                                                  24 * fontMetrics().horizontalAdvance('0'));
    const QString whole =
        Tr::tr("%1 (%2)  ·  %3  ·  Times in %4")
            .arg(user, wordFor(session_.role), api_->endpoint().url().authority(), qtext(session_.zone.name()));
    whereabouts_->setText(isNarrow() ? user : whole);
    whereabouts_->setToolTip(plainTip(whole));
}

void Window::listScreens(QMenu& menu) {
    menu.clear();
    for (std::size_t at = 0; at < sections_.size(); ++at) {
        if (!sections_[at].heading.isEmpty()) {
            menu.addSeparator();
        }
        menu.addAction(lines_.at(at)->text(), this, [this, at] { sidebar_->setCurrentItem(lines_.at(at)); });
    }
}

void Window::closeEvent(QCloseEvent* event) {
    if (!lossIn(*this).isEmpty()) {
        event->ignore();
        askThen([this] { close(); });
        return;
    }
    QSettings().setValue("window", saveGeometry());
    QMainWindow::closeEvent(event);
}

QWidget* Window::makeSidebar() {
    sidebar_ = new QListWidget;
    sidebar_->setObjectName("sidebar");
    sidebar_->setAccessibleName(Tr::tr("Screens"));
    sidebar_->setFixedWidth(26 * fontMetrics().horizontalAdvance('0'));
    sidebar_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const int lineHeight = fontMetrics().height() + 10;
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    for (const Section& section : sections_) {
        if (!section.heading.isEmpty()) {
            auto* heading = new QListWidgetItem(section.heading, sidebar_);
            heading->setFlags(Qt::NoItemFlags);
            heading->setFont(small);
            heading->setSizeHint({0, 5 * lineHeight / 4});
            heading->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
        }
        auto* line = lines_.emplace_back(new QListWidgetItem(section.title, sidebar_));
        line->setSizeHint({0, lineHeight});
        line->setData(Qt::UserRole, qtext(section.pages.front().name));
        line->setToolTip(section.keys.toString(QKeySequence::NativeText));
    }
    connect(sidebar_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* line) {
        if (line != nullptr && !current_.empty()) {
            visit(line->data(Qt::UserRole).toString().toStdString(), {});
        }
    });
    connect(sidebar_, &QListWidget::itemActivated, this, [this] { stack_->currentWidget()->setFocus(); });
    return sidebar_;
}

QLayout* Window::makeHeader() {
    LineInput* search = nameInput()->hinting(Tr::tr("Find a number, a memo's words or a phone  (Ctrl+K)"));
    search->setObjectName("find");
    search->setAccessibleName(search->placeholderText());
    search->setMaximumWidth(50 * fontMetrics().horizontalAdvance('0'));
    connect(search, &QLineEdit::returnPressed, this, [this, search] {
        try {
            const std::string number = textAt(search->value(), "");
            search->clear();
            go({"vouchers", {{"search", number}}});
        } catch (const BadInput& bad) {
            QToolTip::showText(search->mapToGlobal(search->rect().bottomLeft()), plainTip(bad.what()));
        }
    });
    search_ = search;
    back_ = makeLink(Tr::tr("← Back"), [this] { goBack(); });

    screens_ = makeButton(Tr::tr("Screens"), [] {});
    screens_->setObjectName("screens");
    screens_->setMenu(new QMenu(screens_));
    connect(screens_->menu(), &QMenu::aboutToShow, this, [this] { listScreens(*screens_->menu()); });

    auto* header = new QHBoxLayout;
    header->addWidget(screens_);
    header->addWidget(title_->enlarged(1.45));
    header->addWidget(back_);
    header->addStretch(1);
    header->addWidget(search, 100);
    return header;
}

void Window::makeMenus() {
    QMenu* file = menuBar()->addMenu(Tr::tr("&File"));
    if (session_.may(Need::Prepare)) {
        file->addAction(Tr::tr("New manual voucher") + "…", QKeySequence("Ctrl+Shift+N"), this,
                        [this] { openManualVoucher(*this); });
        file->addSeparator();
    }
    if (session_.may(Need::Administer)) {
        file->addAction(Tr::tr("Name the company") + "…", this,
                        [this] { openNaming(*this, Tr::tr("Name the company"), Nameable::book()); });
    }
    file->addAction(Tr::tr("Change password") + "…", this, [this] { openPasswordChange(*this); });
    file->addAction(Tr::tr("Second factor") + "…", this, [this] { openSecondFactor(*this); });
    file->addAction(Tr::tr("Sign out"), this, [this] { askThen([this] { emit signOutRequested(); }); });
    file->addAction(Tr::tr("Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);

    QMenu* goTo = menuBar()->addMenu(Tr::tr("&Go"));
    goTo->addAction(Tr::tr("Find a number"), QKeySequence("Ctrl+K"), search_, qOverload<>(&QWidget::setFocus));
    goTo->addAction(Tr::tr("Filter this list"), QKeySequence::Find, this, [this] {
        const auto bars = stack_->currentWidget()->findChildren<FilterBar*>();
        const auto shown = std::ranges::find_if(bars, &QWidget::isVisible);
        (shown != bars.end() ? *shown : search_)->setFocus(Qt::ShortcutFocusReason);
    });
    goTo->addAction(Tr::tr("Back"), QKeySequence("Alt+Left"), this, &Window::goBack);
    goTo->addAction(Tr::tr("Next tab"), QKeySequence("Ctrl+PgDown"), this, [this] { stepTab(1); });
    goTo->addAction(Tr::tr("Previous tab"), QKeySequence("Ctrl+PgUp"), this, [this] { stepTab(-1); });
    goTo->addSeparator();
    for (const Section& section : sections_) {
        goTo->addAction(section.title, section.keys, this, [this, name = section.pages.front().name] {
            visit(name, {});
            stack_->currentWidget()->setFocus();
        });
    }
    makeViewMenu();

    QMenu* help = menuBar()->addMenu(Tr::tr("&Help"));
    help->addAction(Tr::tr("The manual"), Qt::Key_F1, this, [] { openManual(); });
    help->addAction(Tr::tr("Keyboard"), this, [this] { showKeyboardHelp(this); });
    help->addAction(Tr::tr("About Counterfoil"), this, [this] { showAbout(*this); });
}

void Window::makeViewMenu() {
    QMenu* view = menuBar()->addMenu(Tr::tr("&View"));
    view->addAction(Tr::tr("Refresh"), Qt::Key_F5, this, &Window::refresh);
    using Choices = std::vector<std::pair<QString, QString>>;
    const auto addChoices = [&](const QString& title, const QString& setting, Choices choices, auto apply) {
        QMenu* menu = view->addMenu(title);
        auto* group = new QActionGroup(menu);
        choices.insert(choices.begin(), {Tr::tr("As the system"), ""});
        for (const auto& [caption, value] : choices) {
            QAction* action = menu->addAction(caption, this, [setting, chosen = value, apply] {
                QSettings().setValue(setting, chosen);
                apply(chosen);
            });
            group->addAction(action)->setCheckable(true);
            action->setChecked(QSettings().value(setting).toString() == value);
        }
    };
    addChoices(Tr::tr("Language"), "language", {{"English", "en"}, {"简体中文", "zh_CN"}},
               [this](const QString& language) {
                   askThen([this, language] {
                       useLanguage(language);
                       emit outdated();
                   });
               });
    addChoices(Tr::tr("Appearance"), "scheme", {{Tr::tr("Light"), "light"}, {Tr::tr("Dark"), "dark"}}, useScheme);
}

Place Window::place() const {
    return {current_, slots_.at(current_).page->filter()};
}

void Window::go(const Place& place) {
    visit(slots_.contains(place.page) ? place.page : "overview", place.filter);
    stack_->currentWidget()->setFocus();
}

void Window::visit(const std::string& name, const std::optional<Parameters>& filter) {
    constexpr std::size_t longestHistory = 50;
    if (!current_.empty() && (name != current_ || filter.value_or(place().filter) != place().filter)) {
        history_.push_back(place());
    }
    if (history_.size() > longestHistory) {
        history_.erase(history_.begin());
    }
    turnTo(name, filter);
}

void Window::goBack() {
    if (!history_.empty()) {
        const Place last = std::move(history_.back());
        history_.pop_back();
        // A page that still has that filter also keeps its current row.
        turnTo(last.page,
               slots_.at(last.page).page->filter() == last.filter ? std::nullopt : std::optional(last.filter));
        stack_->currentWidget()->setFocus();
    }
}

void Window::turnTo(const std::string& name, const std::optional<Parameters>& filter) {
    Slot& slot = slots_.at(name);
    const Section& section = sections_.at(slot.section);
    const bool fresh = slot.page == nullptr;
    if (fresh) {
        slot.page = slot.entry.make(*this);
        slot.page->setObjectName(qtext(name) + "-page");
        stack_->addWidget(slot.page);
    }
    current_ = name;
    title_->setText(section.title);
    back_->setVisible(!history_.empty());

    const QSignalBlocker quietSidebar(sidebar_);
    const QSignalBlocker quietTabs(tabs_);
    sidebar_->setCurrentItem(lines_.at(slot.section));
    while (tabs_->count() > 0) {
        tabs_->removeTab(0);
    }
    for (const PageEntry& entry : section.pages) {
        const int tab = tabs_->addTab(wordFor(entry.name));
        tabs_->setTabData(tab, qtext(entry.name));
        if (entry.name == name) {
            tabs_->setCurrentIndex(tab);
        }
    }
    tabs_->setVisible(tabs_->count() > 1);
    stack_->setCurrentWidget(slot.page);
    if (fresh || filter) {
        slot.page->open(filter.value_or(Parameters()));
    } else {
        slot.page->refresh();
    }
}

void Window::stepTab(int step) {
    tabs_->setCurrentIndex((tabs_->currentIndex() + step + tabs_->count()) % tabs_->count());
    stack_->currentWidget()->setFocus();
}

void Window::refresh() {
    slots_.at(current_).page->refresh();
    beat();
}

void Window::report(const QString& done) {
    news_->setText(done);
    newsTimer_.start(std::chrono::seconds(12));
    refresh();
}

void Window::setLocked(bool locked) {
    centralWidget()->setHidden(locked);
    if (locked) {
        heartbeat_.stop();
    } else {
        heartbeat_.start();
        refresh();
    }
}

void Window::beat() {
    if (sessionCall_.waiting()) {
        return;
    }
    sessionCall_ = api_->send({.path = "/session", .background = true}, [this](const Answer& answer) {
        if (!answer.trouble) {
            session_ = sessionFromJson(answer.body);
            session_.names = api_->names();
        }
        // A new window would take the open forms with it, so it waits for a later beat.
        if (session_.role != shownRole_ && dialogsOver(*this).empty()) {
            emit outdated();
        }
    });
    attentionCall_ = api_->send({.path = "/overview", .background = true}, [this](const Answer& answer) {
        showNames();
        for (std::size_t at = 0; !answer.trouble && at < sections_.size(); ++at) {
            const std::int64_t waiting = numberAt(answer.body, "/attention/" + sections_[at].attention);
            lines_.at(at)->setText(sections_[at].title + (waiting > 0 ? "  (" + showNumber(waiting) + ')' : ""));
        }
    });
}

void Window::noteReachable(bool reachable) {
    offline_->say(reachable ? ""
                            : Tr::tr("The server cannot be reached, so what you see may be out of date. The desk keeps "
                                     "trying; if this lasts, tell whoever runs the server."),
                  Tone::Warning);
    heartbeat_.setInterval(reachable ? usualBeat : offlineBeat);
    if (reachable) {
        refresh();
    }
}

} // namespace counterfoil::gui
