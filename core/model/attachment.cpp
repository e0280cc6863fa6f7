#include "core/model/attachment.h"

namespace counterfoil {

json::object toJson(const Attachment& attachment) {
    return {{"name", attachment.name},
            {"type", attachment.type},
            {"size", attachment.size},
            {"sha256", toHex(attachment.digest)}};
}

std::vector<Attachment> attachmentsIn(const json::object& request) {
    std::vector<Attachment> attachments;
    if (const json::value* listed = request.if_contains("attachments")) {
        attachments.reserve(listed->as_array().size());
        for (const json::value& one : listed->as_array()) {
            attachments.push_back({stringOf(one.at("name")), stringOf(one.at("type")), one.at("size").as_int64(),
                                   parseHash(one.at("sha256").as_string()).value()});
        }
    }
    return attachments;
}

std::vector<std::string> lineSummariesIn(const json::object& request) {
    std::vector<std::string> summaries;
    const json::value* lines = request.if_contains("lines");
    for (std::size_t at = 0; lines != nullptr && at < lines->as_array().size(); ++at) {
        if (const json::value* summary = lines->at(at).as_object().if_contains("summary")) {
            summaries.resize(lines->as_array().size());
            summaries[at] = stringOf(*summary);
        }
    }
    return summaries;
}

} // namespace counterfoil
