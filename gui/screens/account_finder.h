#pragma once

#include "gui/widgets/desk.h"

#include <deque>

namespace counterfoil::gui {

/// Finds what pasted text means among a merchant's accounts and the platform's, one question to the server at a time.
class AccountFinder {
public:
    struct Account {
        /// Empty for the platform.
        std::string merchant;
        std::string code;
        /// For people.
        QString caption;
    };

    /// Gets the account if the text means just one, and otherwise what to tell the user.
    using Found = std::function<void(const std::optional<Account>&, const QString& doubt)>;

    explicit AccountFinder(Desk& desk) : desk_(desk) {}

    /// The text is all of a code, a general-ledger code or a name, or two of them: "6603 银行手续费".
    void find(const std::string& merchant, const QString& text, Found found);
    bool busy() const { return !waiting_.empty(); }
    void cancel();

private:
    struct Question {
        std::string merchant;
        QString text;
        Found found;
    };

    void proceed();
    /// Empty while the server is being asked.
    std::optional<QJsonArray> choicesFor(const std::string& merchant, const QString& text);
    void answer(const QJsonArray& meant, const QJsonArray& near);
    void finish(const std::optional<Account>& account, const QString& doubt);

    Desk& desk_;
    std::deque<Question> waiting_;
    /// By owner and text.
    std::map<std::pair<std::string, QString>, QJsonArray> answers_;
    Pending pending_;
};

} // namespace counterfoil::gui
