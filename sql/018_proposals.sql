-- What one person has asked for, until and after a second decides on it. See core/model/proposal.h.
CREATE TABLE IF NOT EXISTS proposals (
    id               BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    state            VARBINARY(16) NOT NULL,
    action           VARBINARY(32) NOT NULL,
    subject          VARBINARY(255) NOT NULL,
    terms            MEDIUMBLOB NOT NULL,
    about            VARBINARY(4096) NOT NULL DEFAULT '',
    merchant_id      INT UNSIGNED NOT NULL,
    currency         BINARY(3) NOT NULL,
    amount           BIGINT,
    memo             VARBINARY(4096) NOT NULL DEFAULT '',
    changes          MEDIUMBLOB NOT NULL,
    vouchers         MEDIUMBLOB NOT NULL,
    subject_print    BINARY(32),
    effect_print     BINARY(32),
    maker            VARBINARY(128) NOT NULL,
    made_at          BIGINT NOT NULL,
    decider          VARBINARY(64) NOT NULL DEFAULT '',
    decided_at       BIGINT,
    reason           VARBINARY(4096) NOT NULL DEFAULT '',
    first_seq        BIGINT,
    last_seq         BIGINT,
    result           MEDIUMBLOB NOT NULL,
    makers_secret    VARBINARY(1024) NOT NULL DEFAULT '',
    approvers_secret VARBINARY(1024) NOT NULL DEFAULT '',
    holds_secret     TINYINT NOT NULL DEFAULT 0,
    KEY by_state (state),
    KEY by_subject (subject, state),
    KEY by_secret (holds_secret)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS proposal_vouchers (
    seq         BIGINT NOT NULL PRIMARY KEY,
    proposal_id BIGINT NOT NULL
) ENGINE = InnoDB;

-- Drafts keep their ids. Their table stays, empty, so that this file can run again.
INSERT IGNORE INTO proposals (id, state, action, subject, terms, merchant_id, currency, amount, memo, changes, vouchers,
                              maker, made_at, decider, decided_at, reason, first_seq, last_seq, result)
SELECT d.id, IF(d.state = 'posted', 'approved', d.state), d.kind, d.order_no,
       CONCAT('{"order_no":"', d.order_no, '","merchant":"', IFNULL(m.code, ''), '",', SUBSTRING(d.members, 2)),
       d.merchant_id, d.currency, d.amount, d.memo, '[]',
       CONCAT('[["', IFNULL(m.code, ''), '","', d.kind, '","', d.currency, '",', d.posting, ']]'),
       d.maker, d.made_at, d.decider, d.decided_at, d.reason, d.seq, d.seq, '{}'
FROM drafts d LEFT JOIN merchants m ON m.id = d.merchant_id;

INSERT IGNORE INTO proposal_vouchers SELECT seq, id FROM drafts WHERE seq IS NOT NULL;

DELETE FROM drafts;

-- Imports and bills' fees that wait become proposals of whoever brought the file.
INSERT INTO proposals (state, action, subject, terms, about, merchant_id, currency, amount, changes, vouchers, maker,
                       made_at, result)
SELECT 'pending', w.action, CONCAT(w.action, '/', w.id), CONCAT('{"id":', w.id, '}'), w.about, w.merchant_id,
       book.currency, w.amount, '[]', '[]', w.maker, w.made_at, '{}'
FROM (SELECT 'import' AS action, i.id, i.file_name AS about, IFNULL(m.id, 0) AS merchant_id, NULL AS amount,
             i.started_by AS maker, j.created_at AS made_at
      FROM imports i JOIN jobs j ON j.id = i.id LEFT JOIN merchants m ON m.code = i.merchant_code
      WHERE j.state = 'held'
      UNION ALL
      SELECT 'bill_fees', id, CONCAT(channel, ' ', name), 0, fees_waiting, actor, at
      FROM bills WHERE fees_waiting IS NOT NULL) w
CROSS JOIN book
WHERE NOT EXISTS (SELECT 1 FROM proposals p WHERE p.subject = CAST(CONCAT(w.action, '/', w.id) AS BINARY))
ORDER BY w.made_at;
