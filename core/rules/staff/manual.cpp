#include "core/rules/engine/kinds.h"
#include "core/values/voucher_limits.h"

namespace counterfoil::rules {
namespace {

void checkAttachments(const input::Field& listed) {
    for (const input::Field& element : listed.array(1, maxAttachments)) {
        input::Members attachment = element.object();
        attachment.required("name").text(maxAttachmentNameBytes);
        attachment.required("type").text(maxAttachmentNameBytes);
        attachment.required("size").integer(1, maxAttachmentBytes);
        if (const input::Field digest = attachment.required("sha256"); !parseHash(digest.text(2 * sizeof(Hash)))) {
            digest.reject(Message::of("must be a SHA-256 digest in hex"));
        }
        attachment.finish();
    }
}

/// Lines that staff wrote, among one merchant's accounts and the platform's.
class Manual : public Rule {
public:
    explicit Manual(Source& source)
        : currency_(source.members.required("currency").currency()),
          legs_(source.lines(source.members.required("lines"), Reach::PlatformToo)) {
        source.members.required("maker");
        source.members.required("approver");
        if (const auto attachments = source.members.optional("attachments")) {
            checkAttachments(*attachments);
        }
    }

    void needs(MerchantId /*merchant*/, Needs& needs) const override { needAccounts(legs_, needs); }

    Effects decide(const Context& /*context*/) const override { return {.currency = currency_, .legs = legs_}; }

private:
    Currency currency_;
    std::vector<Leg> legs_;
};

} // namespace

std::shared_ptr<const Rule> parseManual(Source& source) {
    return std::make_shared<const Manual>(source);
}

} // namespace counterfoil::rules
