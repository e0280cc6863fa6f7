#include "core/store/staff/forms.h"

namespace counterfoil::store {

std::optional<SpentForm> findSpentForm(Connection& db, const Hash& digest, Instant now) {
    return db.first(
        Sql("SELECT fingerprint, IF(answer_until > ?, answer, NULL) FROM forms WHERE digest = ?", now, digest),
        [](Result& row) {
            SpentForm form;
            row.read(form.fingerprint, form.sealedAnswer);
            return form;
        });
}

void insertSpentForm(Connection& db, const Hash& digest, const SpentForm& form, Instant answerUntil) {
    db.execute(Sql("INSERT INTO forms (digest, fingerprint, answer, answer_until) VALUES ?",
                   std::tie(digest, form.fingerprint, form.sealedAnswer, answerUntil)));
}

std::int64_t eraseExpiredAnswers(Connection& db, Instant now) {
    return db.execute(
        Sql("UPDATE forms SET answer = NULL, answer_until = NULL WHERE answer_until <= ? LIMIT 1000", now));
}

} // namespace counterfoil::store
