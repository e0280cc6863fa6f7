#include "core/model/shown_url.h"

#include <QUrl>

namespace counterfoil {

std::string shownUrl(const std::string& url) {
    const std::string origin = QUrl::fromEncoded(QByteArray::fromStdString(url))
                                   .toEncoded(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery)
                                   .toStdString();
    return url == origin || url == origin + '/' ? url : origin + "/…";
}

} // namespace counterfoil
