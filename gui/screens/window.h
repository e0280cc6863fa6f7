#pragma once

#include "gui/screens/pages.h"
#include "gui/widgets/look/labels.h"

#include <QMainWindow>
#include <QTimer>

class QListWidget;
class QListWidgetItem;
class QStackedWidget;
class QTabBar;

namespace counterfoil::gui {

/// The desk of one signed-in user. Each page is made when it is first opened.
class Window : public QMainWindow, public Desk {
    Q_OBJECT

public:
    Window(std::shared_ptr<Api> api, Session session);
    ~Window() override;

    Api& api() override { return *api_; }
    const Session& session() const override { return session_; }
    QWidget* frame() override { return this; }
    void go(const Place& place) override;
    void report(const QString& done) override;

    Place place() const;
    /// Hides the book while the user signs in again. Open forms keep what was typed.
    void setLocked(bool locked);

signals:
    void signOutRequested();
    /// The language or the user's role has changed, and only a new window would show it.
    void outdated();

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Slot {
        std::size_t section = 0;
        PageEntry entry;
        Page* page = nullptr;
    };

    QWidget* makeSidebar();
    QLayout* makeHeader();
    /// Then a button with a menu stands in for the sidebar.
    bool isNarrow() const;
    void listScreens(QMenu& menu);
    /// The company's in the title, and the user's in the status bar.
    void showNames();
    void makeMenus();
    void makeViewMenu();
    /// With no filter, the page is as the user left it.
    void turnTo(const std::string& name, const std::optional<Parameters>& filter);
    void visit(const std::string& name, const std::optional<Parameters>& filter);
    void goBack();
    void stepTab(int step);
    /// Runs `leave`, which ends this window, unless that would lose something and the user would rather stay.
    void askThen(const std::function<void()>& leave);
    void refresh();
    void beat();
    void noteReachable(bool reachable);

    std::shared_ptr<Api> api_;
    Session session_;
    /// The role that the menus and pages were made for.
    const std::string shownRole_ = session_.role;
    std::vector<Section> sections_;
    std::map<std::string, Slot> slots_;
    std::string current_;
    std::vector<Place> history_;

    QListWidget* sidebar_ = nullptr;
    std::vector<QListWidgetItem*> lines_;
    Label* title_ = new Label;
    QPushButton* screens_ = nullptr;
    QPushButton* back_ = nullptr;
    QWidget* search_ = nullptr;
    Banner* offline_ = new Banner;
    QTabBar* tabs_;
    QStackedWidget* stack_;
    Label* news_ = new Label({}, Tone::Good);
    Label* whereabouts_ = new Label({}, Tone::Muted);
    QTimer newsTimer_;
    QTimer heartbeat_;
    Pending sessionCall_;
    Pending attentionCall_;
};

} // namespace counterfoil::gui
