#include "core/audit/signed_checkpoint.h"
#include "core/crypto/ed25519.h"
#include "server/api/answers.h"
#include "server/api/merchant_api.h"

namespace counterfoil::api {

void addCheckpointRoutes(MerchantApi& api, std::string signingSeed) {
    // All of a snapshot is on disk, so no crash can take back what is signed here.
    api.read("/v1/checkpoint", [seed = std::move(signingSeed)](const MerchantCall& call, store::Snapshot& snapshot) {
        allowParameters(call.request, {});
        json::object shown = audit::SignedCheckpoint::ofHead(snapshot, seed).toJson();
        shown["key"] = toHex(crypto::ed25519PublicKey(seed));
        return jsonResponse(shown);
    });
}

} // namespace counterfoil::api
