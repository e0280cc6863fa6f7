#pragma once

// A voucher's memo and a standing's sentences are hashed in English. Where the platform wrote them, their Messages are
// kept beside the chain, so that they can be shown in another language.

#include "core/model/voucher.h"
#include "core/store/engine/script.h"

#include <map>

namespace counterfoil::store {

/// Adds no statement unless one of the vouchers has such a sentence.
void keepMessages(Script& script, const std::vector<Posted>& vouchers);

/// For vouchers whose evidence is the English of this.
void keepEvidenceMessage(Connection& db, const std::vector<Seq>& vouchers, const Message& message);

/// The Messages of some vouchers. One is used only if its English is the hashed text, which is verbatim otherwise.
class KeptMessages {
public:
    KeptMessages(Connection& db, const std::vector<Seq>& vouchers);

    /// For the memos of any rows that have a `seq` and a `memo`. Asks nothing if none has a memo.
    template <class Rows>
    static KeptMessages ofMemos(Connection& db, const Rows& rows) {
        std::vector<Seq> vouchers;
        for (const auto& row : rows) {
            if (!row.memo.empty()) {
                vouchers.push_back(row.seq);
            }
        }
        return {db, vouchers};
    }

    Message memo(Seq voucher, const std::string& hashed) const;
    Message evidence(Seq voucher, const std::string& hashed) const;
    /// Puts back the Messages of its exception and reason, which are verbatim in a standing that was read.
    void restore(Standing& standing) const;

private:
    Message find(Seq voucher, std::string_view part, const std::string& hashed) const;

    std::map<std::pair<Seq, std::string>, std::string> stored_;
};

} // namespace counterfoil::store
