-- In day_flows, account 0 now has each voucher's net change to its merchant's accounts, and account 4294967295 what
-- moved between them. The summaries are derived, so they are dropped for the job to make again.
START TRANSACTION;
UPDATE summary_mark SET last_seq = 0;
DELETE FROM day_totals;
DELETE FROM day_flows;
COMMIT;
