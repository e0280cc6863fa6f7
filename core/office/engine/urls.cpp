#include "core/office/engine/urls.h"

#include "core/values/message.h"
#include "core/values/problem.h"

#include <QUrl>

namespace counterfoil::office {

std::string checkedUrl(const Message& what, const std::string& text) {
    constexpr qsizetype longestUrl = 2048;
    const QUrl url(QString::fromStdString(text).trimmed(), QUrl::StrictMode);
    if (!url.isValid() || (url.scheme() != "https" && url.scheme() != "http") || url.host().isEmpty() ||
        !url.userInfo().isEmpty() || url.hasFragment() || url.toEncoded().size() > longestUrl) {
        throw Failure(
            Code::InvalidRequest,
            Message::of(
                "%1 must be such as https://example.com/path, with no password or #, and at most %2 characters.", what,
                longestUrl));
    }
    return url.toEncoded().toStdString();
}

} // namespace counterfoil::office
