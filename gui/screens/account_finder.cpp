#include "gui/screens/account_finder.h"

#include "core/values/names.h"
#include "core/values/spelling.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"

#include <algorithm>
#include <set>

namespace counterfoil::gui {
namespace {

template <class Keep>
QJsonArray choicesThat(const QJsonArray& choices, Keep keep) {
    QJsonArray kept;
    for (const auto& choice : choices) {
        if (keep(choice)) {
            kept.append(choice);
        }
    }
    return kept;
}

bool isExactChoice(const QJsonValue& choice) {
    return memberAt(choice, "/exact") == true;
}

bool hasChoice(const QJsonArray& choices, const QJsonValue& wanted) {
    return std::any_of(choices.begin(), choices.end(), [&](const QJsonValue& one) {
        return textAt(one, "/code") == textAt(wanted, "/code") &&
               textAt(one, "/merchant") == textAt(wanted, "/merchant");
    });
}

/// Those that one half names in full, and that the other half fits.
QJsonArray meantByBoth(const QJsonArray& first, const QJsonArray& second) {
    QJsonArray meant =
        choicesThat(first, [&](const QJsonValue& one) { return isExactChoice(one) && hasChoice(second, one); });
    for (const auto& one : second) {
        if (isExactChoice(one) && hasChoice(first, one) && !hasChoice(meant, one)) {
            meant.append(one);
        }
    }
    return meant;
}

AccountFinder::Account accountOfChoice(const QJsonValue& choice) {
    const std::string merchant = textAt(choice, "/merchant");
    const std::string code = textAt(choice, "/code");
    const std::string name = worded(messageAt(choice, "/name")).toStdString();
    return {merchant, code, qtext(besideCode(name, merchant.empty() ? code : merchant + '/' + code))};
}

} // namespace

void AccountFinder::find(const std::string& merchant, const QString& text, Found found) {
    waiting_.push_back({merchant, tables::narrowed(text.toStdString()).left(maxNameCharacters), std::move(found)});
    if (waiting_.size() == 1) {
        proceed();
    }
}

void AccountFinder::cancel() {
    pending_ = {};
    waiting_.clear();
    answers_.clear();
}

void AccountFinder::proceed() {
    static const auto halves = tables::wholly(R"((?|(.+?) ?\((.+)\)|(.+?)[-—–/ ]+(.+)))");
    while (!waiting_.empty()) {
        const Question& question = waiting_.front();
        const auto whole = choicesFor(question.merchant, question.text);
        if (!whole) {
            return;
        }
        QJsonArray meant =
            choicesThat(*whole, [&](const QJsonValue& one) { return qtextAt(one, "/code") == question.text; });
        meant = meant.empty() ? choicesThat(*whole, isExactChoice) : meant;
        if (const auto parts = halves.match(question.text); meant.empty() && parts.hasMatch()) {
            const auto first = choicesFor(question.merchant, parts.captured(1));
            const auto second = first ? choicesFor(question.merchant, parts.captured(2)) : std::nullopt;
            if (!second) {
                return;
            }
            meant = meantByBoth(*first, *second);
        }
        answer(meant, *whole);
    }
    answers_.clear();
}

std::optional<QJsonArray> AccountFinder::choicesFor(const std::string& merchant, const QString& text) {
    QJsonArray choices;
    for (const std::string& owner : std::set<std::string>{merchant, ""}) {
        const std::pair key(owner, text);
        if (!answers_.contains(key)) {
            const Call call{"/choices/account", {{"merchant", owner}, {"search", text.toStdString()}}};
            pending_ = desk_.api().send(call, [this, key](const Answer& answer) {
                if (answer.trouble) {
                    finish({}, explain(*answer.trouble));
                } else {
                    answers_[key] = listAt(answer.body, "/data");
                }
                proceed();
            });
            return std::nullopt;
        }
        for (const auto& choice : std::as_const(answers_.at(key))) {
            choices.append(choice);
        }
    }
    return choices;
}

void AccountFinder::answer(const QJsonArray& meant, const QJsonArray& near) {
    constexpr qsizetype mostNamed = 4;
    if (meant.size() == 1) {
        finish(accountOfChoice(meant.first()), {});
        return;
    }
    const QJsonArray& offered = meant.empty() ? near : meant;
    QStringList captions;
    for (qsizetype at = 0; at < std::min(offered.size(), mostNamed); ++at) {
        captions << accountOfChoice(offered[at]).caption;
    }
    const QString list = captions.join(" / ") + (offered.size() > mostNamed ? " …" : "");
    const QString& text = waiting_.front().text;
    finish({}, !meant.empty() ? Tr::tr("“%1” could be %2. Pick one.").arg(text, list)
               : near.empty() ? Tr::tr("No account has the code or name “%1”.").arg(text)
                              : Tr::tr("No account has the code or name “%1”. The nearest: %2.").arg(text, list));
}

void AccountFinder::finish(const std::optional<Account>& account, const QString& doubt) {
    const Found found = std::move(waiting_.front().found);
    waiting_.pop_front();
    found(account, doubt);
}

} // namespace counterfoil::gui
