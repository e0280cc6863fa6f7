#include "core/audit/derived_scan.h"

#include "core/store/ledger/derived_rows.h"
#include "core/store/ledger/head.h"

namespace counterfoil::audit {

DerivedScan::DerivedScan(const store::Address& address, Seq last, std::vector<Tally> tallies)
    : scanning_(std::async(std::launch::async, [this, address, last, tallies = std::move(tallies)]() mutable {
          store::Connection db(address);
          const Seq latest = store::beginSnapshot(db).lastSeq;
          for (std::size_t table = 0; table < tallies.size(); ++table) {
              store::scanRows(db, store::derivedTables.at(table), [&](Seq seq, std::string_view row) {
                  if (abandoned_) {
                      throw std::runtime_error("Nobody waits for this scan.");
                  }
                  if (seq <= last || seq > latest) {
                      tallies[table].find(seq, row);
                  }
              });
          }
          return std::move(tallies);
      })) {}

} // namespace counterfoil::audit
