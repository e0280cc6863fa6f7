<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Column</name>
    <message>
        <source>Account</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>User</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>来源地址</translation>
    </message>
    <message>
        <source>Private address allowed</source>
        <translation>允许内网地址</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Amount differs</source>
        <translation>金额不符</translation>
    </message>
    <message>
        <source>App ID</source>
        <translation>应用 ID</translation>
    </message>
    <message>
        <source>Approved by</source>
        <translation>审核人</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>可用</translation>
    </message>
    <message>
        <source>Balance</source>
        <translation>余额</translation>
    </message>
    <message>
        <source>Balance after</source>
        <translation>交易后余额</translation>
    </message>
    <message>
        <source>Bill</source>
        <translation>渠道账单</translation>
    </message>
    <message>
        <source>In the bill</source>
        <translation>账单金额</translation>
    </message>
    <message>
        <source>Bills with fees to approve</source>
        <translation>手续费待审核的渠道账单</translation>
    </message>
    <message>
        <source>In the book</source>
        <translation>账面金额</translation>
    </message>
    <message>
        <source>Can be booked</source>
        <translation>可补记</translation>
    </message>
    <message>
        <source>Caller</source>
        <translation>调用方</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>调整数量</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>Chargeback no.</source>
        <translation>拒付单号</translation>
    </message>
    <message>
        <source>Charged back</source>
        <translation>拒付金额</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Closed at</source>
        <translation>结账时间</translation>
    </message>
    <message>
        <source>Closed by</source>
        <translation>结账人</translation>
    </message>
    <message>
        <source>Closing</source>
        <translation>期末余额</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>实盘数量</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>创建时间</translation>
    </message>
    <message>
        <source>Credit</source>
        <translation>贷方</translation>
    </message>
    <message>
        <source>Credit account</source>
        <translation>贷方账户</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>币种</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Debit</source>
        <translation>借方</translation>
    </message>
    <message>
        <source>Debit account</source>
        <translation>借方账户</translation>
    </message>
    <message>
        <source>Decided at</source>
        <translation>审核时间</translation>
    </message>
    <message>
        <source>Decided by</source>
        <translation>审核人</translation>
    </message>
    <message>
        <source>Descending</source>
        <translation>降序</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Differences removed</source>
        <translation>已移除的差异</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>已处理</translation>
    </message>
    <message>
        <source>Manual vouchers to approve</source>
        <translation>待审核凭证</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>文件编码</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Expires</source>
        <translation>到期时间</translation>
    </message>
    <message>
        <source>Fee</source>
        <translation>费率</translation>
    </message>
    <message>
        <source>Fees</source>
        <translation>手续费</translation>
    </message>
    <message>
        <source>Fees accrued</source>
        <translation>已计提手续费</translation>
    </message>
    <message>
        <source>Fees to approve</source>
        <translation>待审核手续费</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>File name</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>First seen</source>
        <translation>首次时间</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Former name</source>
        <translation>原名称</translation>
    </message>
    <message>
        <source>From</source>
        <translation>开始日期</translation>
    </message>
    <message>
        <source>Ledger code</source>
        <translation>科目代码</translation>
    </message>
    <message>
        <source>Hash</source>
        <translation>哈希</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>冻结金额</translation>
    </message>
    <message>
        <source>Held after</source>
        <translation>变动后冻结金额</translation>
    </message>
    <message>
        <source>Change in held</source>
        <translation>冻结金额变动</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Columns to ignore</source>
        <translation>忽略的列</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Key no.</source>
        <translation>密钥编号</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>业务类型</translation>
    </message>
    <message>
        <source>Last seen</source>
        <translation>最近时间</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>截至</translation>
    </message>
    <message>
        <source>Last sign-in</source>
        <translation>最近登录</translation>
    </message>
    <message>
        <source>Last used</source>
        <translation>最近使用</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>账单格式</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>Made at</source>
        <translation>制单时间</translation>
    </message>
    <message>
        <source>Made by</source>
        <translation>制单人</translation>
    </message>
    <message>
        <source>Matched</source>
        <translation>核对一致</translation>
    </message>
    <message>
        <source>Amount to</source>
        <translation>最大金额</translation>
    </message>
    <message>
        <source>May be paid out</source>
        <translation>可提现金额</translation>
    </message>
    <message>
        <source>Memo</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Merchant</source>
        <translation>商户</translation>
    </message>
    <message>
        <source>Amount from</source>
        <translation>最小金额</translation>
    </message>
    <message>
        <source>Not in the bill</source>
        <translation>短款（账单未列）</translation>
    </message>
    <message>
        <source>Not in the book</source>
        <translation>长款（账上未记）</translation>
    </message>
    <message>
        <source>Month</source>
        <translation>会计期间</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>New secret</source>
        <translation>更换密钥</translation>
    </message>
    <message>
        <source>Next try</source>
        <translation>下次尝试</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Notify URL</source>
        <translation>回调地址</translation>
    </message>
    <message>
        <source>Held up by</source>
        <translation>受阻原因</translation>
    </message>
    <message>
        <source>On hand</source>
        <translation>现存量</translation>
    </message>
    <message>
        <source>On hand after</source>
        <translation>结存数量</translation>
    </message>
    <message>
        <source>Change on hand</source>
        <translation>现存量变动</translation>
    </message>
    <message>
        <source>Open reconciliation differences</source>
        <translation>待处理的对账差异</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>期初余额</translation>
    </message>
    <message>
        <source>Order no.</source>
        <translation>订单号</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Our refund no.</source>
        <translation>商户退款单号</translation>
    </message>
    <message>
        <source>Our trade no.</source>
        <translation>商户交易单号</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Overdraft</source>
        <translation>透支额度</translation>
    </message>
    <message>
        <source>Owed to the merchant</source>
        <translation>应付商户款</translation>
    </message>
    <message>
        <source>Whose</source>
        <translation>归属</translation>
    </message>
    <message>
        <source>Audit pack</source>
        <translation>审计包</translation>
    </message>
    <message>
        <source>Paid</source>
        <translation>已付金额</translation>
    </message>
    <message>
        <source>Rows not counted</source>
        <translation>未计入的行</translation>
    </message>
    <message>
        <source>Payments</source>
        <translation>收款</translation>
    </message>
    <message>
        <source>Payouts</source>
        <translation>提现</translation>
    </message>
    <message>
        <source>Posted</source>
        <translation>已记账</translation>
    </message>
    <message>
        <source>Posted at</source>
        <translation>记账时间</translation>
    </message>
    <message>
        <source>Alipay product</source>
        <translation>支付宝产品</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>事由</translation>
    </message>
    <message>
        <source>Reconciled at</source>
        <translation>对账时间</translation>
    </message>
    <message>
        <source>Reconciled by</source>
        <translation>对账人</translation>
    </message>
    <message>
        <source>Refers to</source>
        <translation>原单号</translation>
    </message>
    <message>
        <source>Refunded</source>
        <translation>已退金额</translation>
    </message>
    <message>
        <source>Refunds</source>
        <translation>退款</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>重复次数</translation>
    </message>
    <message>
        <source>There already</source>
        <translation>已入账过</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报表</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>预占量</translation>
    </message>
    <message>
        <source>Reserved after</source>
        <translation>变动后预占量</translation>
    </message>
    <message>
        <source>Change reserved</source>
        <translation>预占量变动</translation>
    </message>
    <message>
        <source>Resolved at</source>
        <translation>处理时间</translation>
    </message>
    <message>
        <source>Resolved by</source>
        <translation>处理人</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Old secrets ended at once</source>
        <translation>旧密钥立即失效</translation>
    </message>
    <message>
        <source>Revoked at</source>
        <translation>吊销时间</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>总行数</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Seller ID</source>
        <translation>商户号</translation>
    </message>
    <message>
        <source>Seq</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>SHA-256</source>
        <translation>SHA-256</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>SKU</source>
        <translation>商品编码</translation>
    </message>
    <message>
        <source>Sorted by</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Started by</source>
        <translation>导入人</translation>
    </message>
    <message>
        <source>Starts with</source>
        <translation>密钥前缀</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Vouchers that stay</source>
        <translation>保留的凭证</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>Money in suspense</source>
        <translation>挂账余额</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>To</source>
        <translation>结束日期</translation>
    </message>
    <message>
        <source>Provider&apos;s trade no.</source>
        <translation>渠道交易号</translation>
    </message>
    <message>
        <source>Tries</source>
        <translation>尝试次数</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Day with no bill</source>
        <translation>未对账日期</translation>
    </message>
    <message>
        <source>Days not reconciled</source>
        <translation>未对账天数</translation>
    </message>
    <message>
        <source>Not yet settled</source>
        <translation>待结算金额</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>网址</translation>
    </message>
    <message>
        <source>User name</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Version after</source>
        <translation>变动后版本</translation>
    </message>
    <message>
        <source>Version before</source>
        <translation>变动前版本</translation>
    </message>
    <message>
        <source>Voucher no.</source>
        <translation>凭证号</translation>
    </message>
    <message>
        <source>Vouchers</source>
        <translation>凭证数</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>变更前</translation>
    </message>
    <message>
        <source>Voucher type</source>
        <translation>凭证字</translation>
    </message>
    <message>
        <source>Debit amount</source>
        <translation>借方金额</translation>
    </message>
    <message>
        <source>Credit amount</source>
        <translation>贷方金额</translation>
    </message>
    <message>
        <source>Signs in with</source>
        <translation>登录方式</translation>
    </message>
    <message>
        <source>Attachments</source>
        <translation>附件</translation>
    </message>
    <message>
        <source>Line summary</source>
        <translation>分录摘要</translation>
    </message>
    <message>
        <source>Where the money went</source>
        <translation>资金去向</translation>
    </message>
    <message>
        <source>Paid at</source>
        <translation>支付时间</translation>
    </message>
    <message>
        <source>Paid from</source>
        <translation>支付日期起</translation>
    </message>
    <message>
        <source>Paid until</source>
        <translation>支付日期止</translation>
    </message>
    <message>
        <source>Proposed by</source>
        <translation>申请人</translation>
    </message>
    <message>
        <source>Seen at</source>
        <translation>查看时间</translation>
    </message>
    <message>
        <source>Seen by</source>
        <translation>查看人</translation>
    </message>
    <message>
        <source>Words</source>
        <translation>关键词</translation>
    </message>
    <message>
        <source>Closing credit</source>
        <translation>期末贷方</translation>
    </message>
    <message>
        <source>Closing debit</source>
        <translation>期末借方</translation>
    </message>
    <message>
        <source>Draw</source>
        <translation>抽样序号</translation>
    </message>
    <message>
        <source>Draw&apos;s key</source>
        <translation>抽样键值</translation>
    </message>
    <message>
        <source>Empty rows</source>
        <translation>空行</translation>
    </message>
    <message>
        <source>Large from</source>
        <translation>大额标准</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>层级</translation>
    </message>
    <message>
        <source>Opening credit</source>
        <translation>期初贷方</translation>
    </message>
    <message>
        <source>Opening debit</source>
        <translation>期初借方</translation>
    </message>
    <message>
        <source>Drawn from</source>
        <translation>总体笔数</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>判断依据</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>View</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Year&apos;s credit</source>
        <translation>本年累计贷方</translation>
    </message>
    <message>
        <source>Year&apos;s debit</source>
        <translation>本年累计借方</translation>
    </message>
    <message>
        <source>Account name</source>
        <translation>科目名称</translation>
    </message>
    <message>
        <source>New lines</source>
        <translation>新增流水</translation>
    </message>
    <message>
        <source>Approved at</source>
        <translation>审核时间</translation>
    </message>
    <message>
        <source>In the account, by the book</source>
        <translation>账户账面余额</translation>
    </message>
    <message>
        <source>Bank code</source>
        <translation>开户行代码</translation>
    </message>
    <message>
        <source>Bank details</source>
        <translation>银行账户信息</translation>
    </message>
    <message>
        <source>Bank line</source>
        <translation>银行流水</translation>
    </message>
    <message>
        <source>Account number</source>
        <translation>银行账号</translation>
    </message>
    <message>
        <source>Bank&apos;s reference</source>
        <translation>银行流水号</translation>
    </message>
    <message>
        <source>Booked</source>
        <translation>已入账</translation>
    </message>
    <message>
        <source>Changed at</source>
        <translation>变更时间</translation>
    </message>
    <message>
        <source>Channel costs</source>
        <translation>渠道成本</translation>
    </message>
    <message>
        <source>Counterparty</source>
        <translation>对方户名</translation>
    </message>
    <message>
        <source>Up to 1 day</source>
        <translation>1 天以内</translation>
    </message>
    <message>
        <source>2 to 7 days</source>
        <translation>2–7 天</translation>
    </message>
    <message>
        <source>31 to 90 days</source>
        <translation>31–90 天</translation>
    </message>
    <message>
        <source>8 to 30 days</source>
        <translation>8–30 天</translation>
    </message>
    <message>
        <source>Over 90 days</source>
        <translation>90 天以上</translation>
    </message>
    <message>
        <source>Next settlement</source>
        <translation>下次结算日</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>分录</translation>
    </message>
    <message>
        <source>Entries now unmatched</source>
        <translation>取消勾对的分录</translation>
    </message>
    <message>
        <source>Fee income</source>
        <translation>手续费收入</translation>
    </message>
    <message>
        <source>Fees charged</source>
        <translation>已收手续费</translation>
    </message>
    <message>
        <source>Fees returned</source>
        <translation>退还手续费</translation>
    </message>
    <message>
        <source>Former bank details</source>
        <translation>原银行账户信息</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>缺口</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>缺口数</translation>
    </message>
    <message>
        <source>Imported at</source>
        <translation>导入时间</translation>
    </message>
    <message>
        <source>Imported by</source>
        <translation>导入人</translation>
    </message>
    <message>
        <source>In runs, not yet paid</source>
        <translation>已入批次未付款</translation>
    </message>
    <message>
        <source>Heading</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Of which</source>
        <translation>其中</translation>
    </message>
    <message>
        <source>Reserve</source>
        <translation>留存金额</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>流水笔数</translation>
    </message>
    <message>
        <source>Lines removed</source>
        <translation>删除的流水</translation>
    </message>
    <message>
        <source>Margin</source>
        <translation>毛利</translation>
    </message>
    <message>
        <source>Matched by</source>
        <translation>勾对人</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>起结金额</translation>
    </message>
    <message>
        <source>Statements of other accounts</source>
        <translation>其他账户的对账单</translation>
    </message>
    <message>
        <source>Payee&apos;s account</source>
        <translation>收款账号</translation>
    </message>
    <message>
        <source>Payee&apos;s bank</source>
        <translation>收款行代码</translation>
    </message>
    <message>
        <source>Payee&apos;s name</source>
        <translation>收款户名</translation>
    </message>
    <message>
        <source>Number of payouts</source>
        <translation>笔数</translation>
    </message>
    <message>
        <source>Waiting for approval</source>
        <translation>待审核</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Last saved at</source>
        <translation>最近导出时间</translation>
    </message>
    <message>
        <source>Last saved by</source>
        <translation>最近导出人</translation>
    </message>
    <message>
        <source>Times saved</source>
        <translation>导出次数</translation>
    </message>
    <message>
        <source>Settlement period</source>
        <translation>结算周期</translation>
    </message>
    <message>
        <source>Bank&apos;s sheet</source>
        <translation>银行模板</translation>
    </message>
    <message>
        <source>Columns in the bank&apos;s sheet</source>
        <translation>银行模板列数</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>银行对账单</translation>
    </message>
    <message>
        <source>Suggestion</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Taken for</source>
        <translation>识别为</translation>
    </message>
    <message>
        <source>Unmatched</source>
        <translation>未勾对</translation>
    </message>
    <message>
        <source>Without a result</source>
        <translation>待回盘笔数</translation>
    </message>
    <message>
        <source>About</source>
        <translation>事项</translation>
    </message>
    <message>
        <source>After</source>
        <translation>变更后</translation>
    </message>
    <message>
        <source>Proposed</source>
        <translation>申请事项</translation>
    </message>
    <message>
        <source>Secret waits for</source>
        <translation>待领取人</translation>
    </message>
    <message>
        <source>What</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>Sample size</source>
        <translation>样本量</translation>
    </message>
    <message>
        <source>Fees by channel</source>
        <translation>分渠道费率</translation>
    </message>
    <message>
        <source>Channels allowed</source>
        <translation>可用渠道</translation>
    </message>
    <message>
        <source>Days held</source>
        <translation>入账冻结天数</translation>
    </message>
    <message>
        <source>Through the provider</source>
        <translation>渠道金额</translation>
    </message>
    <message>
        <source>Fixed fee</source>
        <translation>每笔固定手续费</translation>
    </message>
    <message>
        <source>Order&apos;s merchant</source>
        <translation>下单商户</translation>
    </message>
    <message>
        <source>Held until</source>
        <translation>冻结至</translation>
    </message>
    <message>
        <source>May give shares</source>
        <translation>允许分账</translation>
    </message>
    <message>
        <source>Shares</source>
        <translation>分账</translation>
    </message>
    <message>
        <source>Back on the usual fee</source>
        <translation>恢复通用费率</translation>
    </message>
    <message>
        <source>Run reference</source>
        <translation>批次编号</translation>
    </message>
    <message>
        <source>Payout reference</source>
        <translation>付款编号</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参考号</translation>
    </message>
    <message>
        <source>Gross amount</source>
        <translation>交易金额</translation>
    </message>
    <message>
        <source>Net change</source>
        <translation>净额</translation>
    </message>
    <message>
        <source>Shares and holds</source>
        <translation>分账与冻结</translation>
    </message>
    <message>
        <source>Shares returned</source>
        <translation>分账退回</translation>
    </message>
    <message>
        <source>Access</source>
        <translation>权限</translation>
    </message>
    <message>
        <source>Opened at</source>
        <translation>发起时间</translation>
    </message>
    <message>
        <source>Other app IDs</source>
        <translation>其他应用 ID</translation>
    </message>
    <message>
        <source>Payment method</source>
        <translation>支付方式</translation>
    </message>
    <message>
        <source>Payer</source>
        <translation>付款人</translation>
    </message>
    <message>
        <source>First expiry</source>
        <translation>最早到期日</translation>
    </message>
    <message>
        <source>Certificates</source>
        <translation>证书</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>账单类型</translation>
    </message>
    <message>
        <source>Last try</source>
        <translation>上次尝试</translation>
    </message>
    <message>
        <source>Money in</source>
        <translation>收入</translation>
    </message>
    <message>
        <source>Money out</source>
        <translation>支出</translation>
    </message>
    <message>
        <source>At the provider</source>
        <translation>机构余额</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差额</translation>
    </message>
    <message>
        <source>On its way to the bank</source>
        <translation>提现在途</translation>
    </message>
    <message>
        <source>Bill differences</source>
        <translation>对账差异</translation>
    </message>
    <message>
        <source>Dated otherwise</source>
        <translation>跨日入账</translation>
    </message>
    <message>
        <source>Not booked</source>
        <translation>未入账</translation>
    </message>
    <message>
        <source>The provider&apos;s type</source>
        <translation>机构业务类型</translation>
    </message>
    <message>
        <source>Settlement date</source>
        <translation>结算日期</translation>
    </message>
    <message>
        <source>Fetch bills</source>
        <translation>自动获取账单</translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>The secret of %1 does not open with this data folder&apos;s key. All of a book&apos;s servers need the same one.</source>
        <translation>本数据目录的密钥无法解开 %1 的机密信息。同一账簿的所有服务器须使用相同的密钥。</translation>
    </message>
    <message>
        <source>The voucher is in %1; say so in a column &quot;currency&quot;.</source>
        <translation>该凭证的币种是 %1，请在“币种”列中写明。</translation>
    </message>
    <message>
        <source>import %1</source>
        <translation>导入 %1</translation>
    </message>
    <message>
        <source>is empty</source>
        <translation>为空</translation>
    </message>
    <message>
        <source>is not %1</source>
        <translation>不是 %1</translation>
    </message>
    <message>
        <source>A file to import may have at most %1 MiB.</source>
        <translation>导入的文件不能超过 %1 MiB。</translation>
    </message>
    <message>
        <source>The file&apos;s name must be UTF-8 of at most 255 bytes.</source>
        <translation>文件名须为不超过 255 字节的 UTF-8 文本。</translation>
    </message>
    <message>
        <source>%1 is not the name of an encoding.</source>
        <translation>%1 不是有效的编码名称。</translation>
    </message>
    <message>
        <source>is nested deeper than %1 levels</source>
        <translation>嵌套超过了 %1 层</translation>
    </message>
    <message>
        <source>is repeated</source>
        <translation>重复出现</translation>
    </message>
    <message>
        <source>must not be null; leave it out instead</source>
        <translation>不能为 null；如不需要请省略</translation>
    </message>
    <message>
        <source>has a number that is malformed or past 64 bits; send a long id as a string</source>
        <translation>含有格式错误或超过 64 位的数字；较长的编号请以字符串传送</translation>
    </message>
    <message>
        <source>is not valid JSON (%1)</source>
        <translation>不是有效的 JSON（%1）</translation>
    </message>
    <message>
        <source>is not valid JSON</source>
        <translation>不是有效的 JSON</translation>
    </message>
    <message>
        <source>1-64 characters of A-Z a-z 0-9 _ - . : @ * |, not starting with a dot</source>
        <translation>1–64 个字母、数字或 _ - . : @ * | 字符，且不以点开头</translation>
    </message>
    <message>
        <source>1-128 bytes with no control characters</source>
        <translation>1–128 字节且不含控制字符的文本</translation>
    </message>
    <message>
        <source>The platform&apos;s own accounts have no limit, and so no overdraft.</source>
        <translation>平台账户没有余额限制，不能设置透支额度。</translation>
    </message>
    <message>
        <source>An overdraft is from 0 to %1.</source>
        <translation>透支额度须在 0 到 %1（最小货币单位）之间。</translation>
    </message>
    <message>
        <source>overdraft</source>
        <translation>透支额度（最小货币单位）</translation>
    </message>
    <message>
        <source>Only the platform&apos;s own accounts have a general-ledger code.</source>
        <translation>只有平台账户才有总账科目代码。</translation>
    </message>
    <message>
        <source>A general-ledger code</source>
        <translation>总账科目代码</translation>
    </message>
    <message>
        <source>Voucher %1 moves no money, so it has no 记账凭证.</source>
        <translation>凭证 %1 不涉及资金变动，没有记账凭证可打印。</translation>
    </message>
    <message>
        <source>The pack&apos;s first day is after its last.</source>
        <translation>审计包的开始日期晚于结束日期。</translation>
    </message>
    <message>
        <source>The memo</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>A form needs its one-time token in the header Idempotency-Key: 22 to 64 random characters of A-Z a-z 0-9 _ -.</source>
        <translation>表单须在请求头 Idempotency-Key 中携带一次性令牌：22 到 64 个随机的字母、数字或 _ - 字符。</translation>
    </message>
    <message>
        <source>This import has ended, and its file is not kept.</source>
        <translation>该导入已结束，其文件不再保留。</translation>
    </message>
    <message>
        <source>A fee is from 0 to %1 basis points.</source>
        <translation>费率须在 0 到 %1 个基点之间（100 个基点为百分之一）。</translation>
    </message>
    <message>
        <source>The name or the password is wrong.</source>
        <translation>用户名或密码不正确。</translation>
    </message>
    <message>
        <source>You have no task %1.</source>
        <translation>您没有编号为 %1 的任务。</translation>
    </message>
    <message>
        <source>The task has made no part %1 of a file.</source>
        <translation>该任务未生成文件的第 %1 部分。</translation>
    </message>
    <message>
        <source>%1 must be such as https://example.com/path, with no password or #, and at most %2 characters.</source>
        <translation>%1须形如 https://example.com/path，不含密码或 #，且不超过 %2 个字符。</translation>
    </message>
    <message>
        <source>Merchant %1 has no webhook.</source>
        <translation>商户 %1 未设置推送地址。</translation>
    </message>
    <message>
        <source>an Alipay bill</source>
        <translation>支付宝账单</translation>
    </message>
    <message>
        <source>an Alipay bill&apos;s summary</source>
        <translation>支付宝账单汇总</translation>
    </message>
    <message>
        <source>is longer than 64 bytes</source>
        <translation>超过了 64 字节</translation>
    </message>
    <message>
        <source>was saved as a decimal number, which may have lost digits; make the column text</source>
        <translation>被保存成了小数，可能已丢失位数；请把该列设为文本格式</translation>
    </message>
    <message>
        <source>Another row of the bill has this number, and a number is booked once.</source>
        <translation>账单中另有一行使用了该单号，而同一单号只能记账一次。</translation>
    </message>
    <message>
        <source>The book has this number for another order.</source>
        <translation>该交易号在账上属于另一笔订单。</translation>
    </message>
    <message>
        <source>The bill does not show this refund as completed.</source>
        <translation>账单显示该退款尚未完成。</translation>
    </message>
    <message>
        <source>The row moves no money.</source>
        <translation>该行没有资金变动。</translation>
    </message>
    <message>
        <source>The row has no usable trade or order number.</source>
        <translation>该行没有可用的交易号或订单号。</translation>
    </message>
    <message>
        <source>a plain bill</source>
        <translation>通用账单</translation>
    </message>
    <message>
        <source>a WeChat Pay bill&apos;s summary</source>
        <translation>微信支付账单汇总</translation>
    </message>
    <message>
        <source>a WeChat Pay bill</source>
        <translation>微信支付账单</translation>
    </message>
    <message>
        <source>The parameter &quot;after&quot; must be the &quot;next&quot; of the page before.</source>
        <translation>参数 &quot;after&quot; 必须是上一页的 &quot;next&quot;。</translation>
    </message>
    <message>
        <source>is not a number</source>
        <translation>不是数字</translation>
    </message>
    <message>
        <source>is not an amount in %1</source>
        <translation>不是 %1 金额</translation>
    </message>
    <message>
        <source>is not a whole number</source>
        <translation>不是整数</translation>
    </message>
    <message>
        <source>has more than %1 decimals</source>
        <translation>的小数超过了 %1 位</translation>
    </message>
    <message>
        <source>is too large</source>
        <translation>过大</translation>
    </message>
    <message>
        <source>Your role has just been changed.</source>
        <translation>您的角色刚刚被变更。</translation>
    </message>
    <message>
        <source>Alipay answered %1: %2.</source>
        <translation>支付宝返回 %1：%2。</translation>
    </message>
    <message>
        <source>The body is not a JSON object.</source>
        <translation>内容不是 JSON 对象。</translation>
    </message>
    <message>
        <source>WeChat Pay answered %1 %2: %3.</source>
        <translation>微信支付返回 %1 %2：%3。</translation>
    </message>
    <message>
        <source>The resource does not decrypt with this channel&apos;s APIv3 key.</source>
        <translation>无法用该渠道的 APIv3 密钥解密通知内容。</translation>
    </message>
    <message>
        <source>Its server stopped each time that it ran.</source>
        <translation>每次运行时，服务器都中途停止了。</translation>
    </message>
    <message>
        <source>Connection refused.</source>
        <translation>对方拒绝连接。</translation>
    </message>
    <message>
        <source>Connection closed.</source>
        <translation>对方关闭了连接。</translation>
    </message>
    <message>
        <source>The connection failed (%1).</source>
        <translation>连接失败（%1）。</translation>
    </message>
    <message>
        <source>has frozen figures that cannot be read</source>
        <translation>所存的结账数据无法读取</translation>
    </message>
    <message>
        <source>froze general-ledger figures that differ from the journal</source>
        <translation>所存的总账数据与序时账不符</translation>
    </message>
    <message>
        <source>repeats the order number of voucher %1</source>
        <translation>与凭证 %1 的订单号重复</translation>
    </message>
    <message>
        <source>The signing key has the fingerprint %1, not %2.</source>
        <translation>签名密钥的指纹是 %1，而不是 %2。</translation>
    </message>
    <message>
        <source>A checkpoint is a voucher&apos;s seq, a colon and its 64-digit hash, not %1.</source>
        <translation>检查点应由凭证序号、冒号和 64 位哈希组成，%1 不符合。</translation>
    </message>
    <message>
        <source>Voucher %1 (seq %2, order %3) %4.</source>
        <translation>凭证 %1（序号 %2，订单号 %3）%4。</translation>
    </message>
    <message>
        <source>The voucher at seq %1 %2.</source>
        <translation>序号为 %1 的凭证%2。</translation>
    </message>
    <message>
        <source>is missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>is out of order</source>
        <translation>顺序不对</translation>
    </message>
    <message>
        <source>was altered: it does not match its hash</source>
        <translation>已被改动：与其哈希不符</translation>
    </message>
    <message>
        <source>does not have the checkpoint&apos;s hash: it or an earlier voucher was rewritten</source>
        <translation>与检查点的哈希不符：它或更早的凭证已被改写</translation>
    </message>
    <message>
        <source>is dated in a month that had been closed</source>
        <translation>的日期在当时已结账的月份内</translation>
    </message>
    <message>
        <source>has a posting that cannot be read</source>
        <translation>的记账内容无法读取</translation>
    </message>
    <message>
        <source>has debits that differ from its credits</source>
        <translation>借贷不平衡</translation>
    </message>
    <message>
        <source>is missing: there is a checkpoint at seq %1, after the last voucher</source>
        <translation>缺失：序号 %1 处有检查点，却在最后一张凭证之后</translation>
    </message>
    <message>
        <source>does not follow from the earlier vouchers of account %1</source>
        <translation>与账户 %1 此前的凭证衔接不上</translation>
    </message>
    <message>
        <source>does not follow from the earlier vouchers of item %1</source>
        <translation>与商品 %1 此前的凭证衔接不上</translation>
    </message>
    <message>
        <source>has a request that cannot be read</source>
        <translation>的原始请求无法读取</translation>
    </message>
    <message>
        <source>set the %1 of %2, whose row is gone</source>
        <translation>设置过 %2 的%1，但该记录已不存在</translation>
    </message>
    <message>
        <source>was the last to set the %1 of %2, yet its row shows %3</source>
        <translation>最后一次设置了 %2 的%1，但现存记录却是 %3</translation>
    </message>
    <message>
        <source>ends a journal that never set the %1 of %2, yet its row shows %3</source>
        <translation>之前（含）从未设置过 %2 的%1，但现存记录却是 %3</translation>
    </message>
    <message>
        <source>is in a day whose summary differs from the journal; `counterfoil summarise --afresh` mends that</source>
        <translation>所在日期的日汇总与序时账不符；运维人员可运行 `counterfoil summarise --afresh` 修复</translation>
    </message>
    <message>
        <source>is not where the book&apos;s head says that it ends</source>
        <translation>与账簿记载的末尾位置不符</translation>
    </message>
    <message>
        <source>ends a journal that has closed a month which the book&apos;s head shows as open</source>
        <translation>之前（含）已结账的某个月份，在账簿上却显示为未结账</translation>
    </message>
    <message>
        <source>left a status that differs from the table standings</source>
        <translation>留下的状态与数据表 standings 不符</translation>
    </message>
    <message>
        <source>or one of the %1 after it has a row in the table standings that no voucher gave it</source>
        <translation>或其后 %1 张凭证之一，在数据表 standings 中有一条没有凭证依据的记录</translation>
    </message>
    <message>
        <source>the holdings of merchant %1</source>
        <translation>商户 %1 的资金总额</translation>
    </message>
    <message>
        <source>account %1</source>
        <translation>账户 %1</translation>
    </message>
    <message>
        <source>item %1</source>
        <translation>商品 %1</translation>
    </message>
    <message>
        <source>ends a journal that never moved %1, yet its row shows figures</source>
        <translation>之前（含）从未变动过%1，但其记录中却有数额</translation>
    </message>
    <message>
        <source>was the last to move %1, whose row no longer agrees with it</source>
        <translation>最后一次变动了%1，但其现存记录与该凭证不符</translation>
    </message>
    <message>
        <source>differs from its rows in the table %1</source>
        <translation>与数据表 %1 中的对应记录不符</translation>
    </message>
    <message>
        <source>The pack is not whole: %1.</source>
        <translation>审计包不完整或已被改动：%1。</translation>
    </message>
    <message>
        <source>its manifest does not match the signature</source>
        <translation>其清单与签名不符</translation>
    </message>
    <message>
        <source>it has a newer format than this program knows</source>
        <translation>其格式比本程序支持的更新</translation>
    </message>
    <message>
        <source>its manifest or signature cannot be read</source>
        <translation>其清单或签名无法读取</translation>
    </message>
    <message>
        <source>%1 is not in its manifest</source>
        <translation>%1 不在清单中</translation>
    </message>
    <message>
        <source>%1 was changed after it was signed</source>
        <translation>%1 在签名之后被改动过</translation>
    </message>
    <message>
        <source>it has over %1 accounts and items</source>
        <translation>其账户和商品超过 %1 个</translation>
    </message>
    <message>
        <source>%1 has a line that cannot be read</source>
        <translation>%1 中有一行无法读取</translation>
    </message>
    <message>
        <source>%1 does not agree with the vouchers at %2</source>
        <translation>%1 在 %2 处与凭证不符</translation>
    </message>
    <message>
        <source>it should start at the book&apos;s first voucher, but starts after seq %1</source>
        <translation>应从账簿的第一张凭证开始，实际却从序号 %1 之后开始</translation>
    </message>
    <message>
        <source>its chain does not start from the book&apos;s settings</source>
        <translation>其哈希链不是从账簿的初始设置开始的</translation>
    </message>
    <message>
        <source>is before the pack&apos;s first voucher, so its checkpoint cannot be checked</source>
        <translation>在审计包的第一张凭证之前，无法核对其检查点</translation>
    </message>
    <message>
        <source>does not have the checkpoint&apos;s hash: it or an earlier one was rewritten</source>
        <translation>与检查点的哈希不符：它或更早的凭证已被改写</translation>
    </message>
    <message>
        <source>its opening balances do not add up to zero</source>
        <translation>其期初余额合计不为零</translation>
    </message>
    <message>
        <source>was altered: its line cannot be read</source>
        <translation>已被改动：所在行无法读取</translation>
    </message>
    <message>
        <source>comes after the signed end of the pack</source>
        <translation>位于审计包已签名的末尾之后</translation>
    </message>
    <message>
        <source>is after the pack&apos;s last voucher, so its checkpoint cannot be checked; ask for a pack with no last day</source>
        <translation>在审计包的最后一张凭证之后，无法核对其检查点；请索取不设结束日期的审计包</translation>
    </message>
    <message>
        <source>does not have the signed hash: it or an earlier voucher was rewritten</source>
        <translation>与已签名的哈希不符：它或更早的凭证已被改写</translation>
    </message>
    <message>
        <source>it has an account or item under two ids</source>
        <translation>同一账户或商品有两个编号</translation>
    </message>
    <message>
        <source>%1 leaves out an account or item that the vouchers moved</source>
        <translation>%1 遗漏了凭证变动过的账户或商品</translation>
    </message>
    <message>
        <source>This is not %1, in PEM or bare base64.</source>
        <translation>这不是 PEM 或 base64 格式的%1。</translation>
    </message>
    <message>
        <source>This RSA key has %1 bits; at least %2 are needed.</source>
        <translation>该 RSA 密钥只有 %1 位，至少需要 %2 位。</translation>
    </message>
    <message>
        <source>an RSA public key or certificate</source>
        <translation>公钥或证书（RSA）</translation>
    </message>
    <message>
        <source>an RSA private key without a passphrase</source>
        <translation>无口令私钥（RSA）</translation>
    </message>
    <message>
        <source>is not an ISO 4217 code such as CNY</source>
        <translation>不是 CNY 这样的 ISO 4217 币种代码</translation>
    </message>
    <message>
        <source>has this very row twice; delete one, or add them up into one row</source>
        <translation>有两行完全相同；请删去一行，或合并为一行</translation>
    </message>
    <message>
        <source>has neither a debit nor a credit</source>
        <translation>既无借方金额，也无贷方金额</translation>
    </message>
    <message>
        <source>is longer than %1 bytes</source>
        <translation>超过了 %1 字节</translation>
    </message>
    <message>
        <source>has no merchant; the platform&apos;s own accounts need the columns debit and credit</source>
        <translation>未指定商户；平台账户须使用借方、贷方两列</translation>
    </message>
    <message>
        <source>is the other side of every opening balance, and takes none of its own</source>
        <translation>是所有期初余额的对方账户，本身不能导入期初余额</translation>
    </message>
    <message>
        <source>differs from that of the voucher&apos;s first row</source>
        <translation>与该凭证第一行的不一致</translation>
    </message>
    <message>
        <source>must be more than zero</source>
        <translation>必须大于零</translation>
    </message>
    <message>
        <source>differs from that in an earlier row of the voucher</source>
        <translation>与该凭证前面的行不一致</translation>
    </message>
    <message>
        <source>is negative; put it on the other side</source>
        <translation>为负数；请改记在另一方</translation>
    </message>
    <message>
        <source>stands beside a debit; a row has one or the other</source>
        <translation>与借方金额同时出现；每行只能填写借方或贷方</translation>
    </message>
    <message>
        <source>The file has no column &quot;merchant&quot;, so name the merchant that it is for.</source>
        <translation>文件中没有“商户”列，请指定所属商户。</translation>
    </message>
    <message>
        <source>The file has a balance as well as debits and credits. Keep only the columns that hold the opening balance.</source>
        <translation>文件中既有余额列，又有借方、贷方列。请只保留表示期初余额的列。</translation>
    </message>
    <message>
        <source>A file may have at most %1 rows.</source>
        <translation>一个文件最多 %1 行。</translation>
    </message>
    <message>
        <source>is not the merchant that this import is for</source>
        <translation>不是本次导入指定的商户</translation>
    </message>
    <message>
        <source>has rows in several places; keep a voucher&apos;s rows together</source>
        <translation>分散在多处；请把同一张凭证的各行排在一起</translation>
    </message>
    <message>
        <source>is in more than one row, and may be in only one</source>
        <translation>出现在多行中，但只能出现一次</translation>
    </message>
    <message>
        <source>Line %1, of the same voucher, is bad.</source>
        <translation>同一张凭证的第 %1 行有误。</translation>
    </message>
    <message>
        <source>%1 imports are unfinished. Send this one again when one has ended.</source>
        <translation>已有 %1 个导入尚未结束，请待其中之一结束后再提交。</translation>
    </message>
    <message>
        <source>a file of voucher lines</source>
        <translation>凭证分录文件</translation>
    </message>
    <message>
        <source>a file of transfers</source>
        <translation>转账文件</translation>
    </message>
    <message>
        <source>a file of vouchers of any kind</source>
        <translation>通用凭证文件</translation>
    </message>
    <message>
        <source>a stock file</source>
        <translation>库存文件</translation>
    </message>
    <message>
        <source>a file of opening debits and credits</source>
        <translation>期初借贷金额文件</translation>
    </message>
    <message>
        <source>a file of opening balances</source>
        <translation>期初余额文件</translation>
    </message>
    <message>
        <source>must be true or false</source>
        <translation>必须是 true 或 false</translation>
    </message>
    <message>
        <source>must be an integer from %1 to %2</source>
        <translation>必须是 %1 到 %2 之间的整数</translation>
    </message>
    <message>
        <source>must be a string of at most %1 bytes</source>
        <translation>必须是不超过 %1 字节的文本</translation>
    </message>
    <message>
        <source>must be an ISO 4217 currency code such as CNY</source>
        <translation>必须是 CNY 这样的 ISO 4217 币种代码</translation>
    </message>
    <message>
        <source>must be a date such as 2027-01-31</source>
        <translation>必须是 2027-01-31 这样的日期</translation>
    </message>
    <message>
        <source>must be an array of %1 to %2 elements</source>
        <translation>必须包含 %1 到 %2 项</translation>
    </message>
    <message>
        <source>must be a string of %1</source>
        <translation>必须是 %1</translation>
    </message>
    <message>
        <source>must be an object</source>
        <translation>必须是对象</translation>
    </message>
    <message>
        <source>is unknown</source>
        <translation>无法识别</translation>
    </message>
    <message>
        <source>must be an array</source>
        <translation>必须是数组</translation>
    </message>
    <message>
        <source>The request %1.</source>
        <translation>请求%1。</translation>
    </message>
    <message>
        <source>The member %1 %2.</source>
        <translation>字段 %1 %2。</translation>
    </message>
    <message>
        <source>An account&apos;s type is asset, liability, equity, income or expense, not %1.</source>
        <translation>账户类型只能是资产、负债、权益、收入或费用，而不是 %1。</translation>
    </message>
    <message>
        <source>The parameter %1 %2.</source>
        <translation>参数 %1 %2。</translation>
    </message>
    <message>
        <source>must be a date such as 2027-01-31, not %1</source>
        <translation>必须是 2027-01-31 这样的日期，而不是 %1</translation>
    </message>
    <message>
        <source>must be a whole number of minor units, not %1</source>
        <translation>必须是以最小货币单位计的整数，而不是 %1</translation>
    </message>
    <message>
        <source>must be from 1 to %1</source>
        <translation>必须在 1 到 %1 之间</translation>
    </message>
    <message>
        <source>is after &quot;to&quot;</source>
        <translation>晚于结束日期</translation>
    </message>
    <message>
        <source>A sum or balance would pass %1.</source>
        <translation>合计或余额将超过 %1（最小货币单位）。</translation>
    </message>
    <message>
        <source>An account&apos;s name</source>
        <translation>账户名称</translation>
    </message>
    <message>
        <source>Give either the account&apos;s merchant or, for the platform&apos;s own, its type.</source>
        <translation>请填写账户所属的商户；如为平台账户，则填写其类型。二者只能选一。</translation>
    </message>
    <message>
        <source>There is an account %1 already.</source>
        <translation>账户 %1 已存在。</translation>
    </message>
    <message>
        <source>A role is viewer, clerk, approver, auditor or admin, not %1.</source>
        <translation>角色只能是查询员、制单员、审核员、审计员或管理员，而不是 %1。</translation>
    </message>
    <message>
        <source>Your role does not allow this.</source>
        <translation>您的角色没有此权限。</translation>
    </message>
    <message>
        <source>Restored from the backup of %1</source>
        <translation>从 %1 的备份恢复</translation>
    </message>
    <message>
        <source>Fees of %1 for %2</source>
        <translation>手续费：%1 渠道，%2</translation>
    </message>
    <message>
        <source>The app id</source>
        <translation>应用 ID</translation>
    </message>
    <message>
        <source>The seller id</source>
        <translation>商户号</translation>
    </message>
    <message>
        <source>The certificate: %1</source>
        <translation>商户证书：%1</translation>
    </message>
    <message>
        <source>The certificate&apos;s serial number</source>
        <translation>证书序列号</translation>
    </message>
    <message>
        <source>The notify URL</source>
        <translation>回调地址</translation>
    </message>
    <message>
        <source>The private key: %1</source>
        <translation>商户私钥：%1</translation>
    </message>
    <message>
        <source>The provider&apos;s key: %1</source>
        <translation>渠道公钥：%1</translation>
    </message>
    <message>
        <source>WeChat Pay&apos;s public key needs its id, which starts with PUB_KEY_ID_.</source>
        <translation>微信支付公钥须填写其 ID，以 PUB_KEY_ID_ 开头。</translation>
    </message>
    <message>
        <source>its app id</source>
        <translation>应用 ID</translation>
    </message>
    <message>
        <source>its seller id (mchid)</source>
        <translation>商户号（mchid）</translation>
    </message>
    <message>
        <source>its seller id (PID)</source>
        <translation>商户号（PID）</translation>
    </message>
    <message>
        <source>a notify URL: this server&apos;s /v1/callbacks/NAME as the provider reaches it</source>
        <translation>回调地址，即支付机构访问本服务器 /v1/callbacks/渠道名称 所用的网址</translation>
    </message>
    <message>
        <source>its private key</source>
        <translation>商户私钥</translation>
    </message>
    <message>
        <source>the provider&apos;s public key</source>
        <translation>渠道公钥</translation>
    </message>
    <message>
        <source>its certificate, or that one&apos;s serial number</source>
        <translation>商户证书或其序列号</translation>
    </message>
    <message>
        <source>its APIv3 key of 32 characters</source>
        <translation>长度为 32 个字符的 APIv3 密钥</translation>
    </message>
    <message>
        <source>a notify URL with no query</source>
        <translation>不带查询参数的回调地址</translation>
    </message>
    <message>
        <source>just one provider&apos;s key</source>
        <translation>恰好一个渠道公钥</translation>
    </message>
    <message>
        <source>a book in CNY</source>
        <translation>以人民币记账的账簿</translation>
    </message>
    <message>
        <source>A channel of type %1 needs %2.</source>
        <translation>%1渠道需要%2。</translation>
    </message>
    <message>
        <source>The provider&apos;s key is the public half of your own private key. Give the provider&apos;s instead.</source>
        <translation>所填的渠道公钥其实是您自己私钥对应的公钥。请改填支付机构的公钥。</translation>
    </message>
    <message>
        <source>Only the operator can set the address that a channel calls.</source>
        <translation>只有运维人员才能设置渠道的调用地址。</translation>
    </message>
    <message>
        <source>The channel&apos;s URL</source>
        <translation>渠道网址</translation>
    </message>
    <message>
        <source>A channel of type %1 has no secret of ours.</source>
        <translation>%1渠道不使用本方签名密钥。</translation>
    </message>
    <message>
        <source>A channel of type %1 has no API key or certificate.</source>
        <translation>%1渠道不使用 API 密钥或证书。</translation>
    </message>
    <message>
        <source>A generic channel takes no ids or keys.</source>
        <translation>其他渠道无需填写 ID 或密钥。</translation>
    </message>
    <message>
        <source>A channel&apos;s name</source>
        <translation>渠道名称</translation>
    </message>
    <message>
        <source>There is a channel %1 already.</source>
        <translation>渠道 %1 已存在。</translation>
    </message>
    <message>
        <source>The account %1 exists in another currency.</source>
        <translation>账户 %1 已存在，且币种不同。</translation>
    </message>
    <message>
        <source>%1 of %2 set to %3</source>
        <translation>将 %2 的%1设为：%3</translation>
    </message>
    <message>
        <source>%1 must be %2, not %3.</source>
        <translation>%1必须是 %2；%3 不符合。</translation>
    </message>
    <message>
        <source>%1 must say why this is done.</source>
        <translation>%1中须写明原因。</translation>
    </message>
    <message>
        <source>A note must be UTF-8 text of %1 bytes at most.</source>
        <translation>备注须为不超过 %1 字节的 UTF-8 文本。</translation>
    </message>
    <message>
        <source>This difference has been %1 already.</source>
        <translation>该差异已处理过，状态为“%1”。</translation>
    </message>
    <message>
        <source>The book has this one already.</source>
        <translation>账上已有这一笔。</translation>
    </message>
    <message>
        <source>Say in a note why the difference is accepted.</source>
        <translation>请在备注中写明确认该差异的原因。</translation>
    </message>
    <message>
        <source>No voucher has the voucher_no or seq %1.</source>
        <translation>没有凭证号或序号为 %1 的凭证。</translation>
    </message>
    <message>
        <source>The reason</source>
        <translation>事由</translation>
    </message>
    <message>
        <source>This form has been sent already, with other content. Check what it did, and open a new one for anything more.</source>
        <translation>该表单已提交过，且内容不同。请查看其结果；如需继续操作，请重新打开表单。</translation>
    </message>
    <message>
        <source>This form has been carried out already, too long ago for its answer to be kept.</source>
        <translation>该表单已处理过，因时间过久，其结果未予保留。</translation>
    </message>
    <message>
        <source>A reason is UTF-8 text of at most %1 bytes.</source>
        <translation>事由须为不超过 %1 字节的 UTF-8 文本。</translation>
    </message>
    <message>
        <source>frozen</source>
        <translation>冻结状态</translation>
    </message>
    <message>
        <source>This import was cancelled.</source>
        <translation>该导入已取消。</translation>
    </message>
    <message>
        <source>approval</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>A merchant&apos;s code</source>
        <translation>商户代码</translation>
    </message>
    <message>
        <source>There is a merchant %1 already.</source>
        <translation>商户 %1 已存在。</translation>
    </message>
    <message>
        <source>fee_bps</source>
        <translation>费率（基点）</translation>
    </message>
    <message>
        <source>A merchant may have %1 keys at once; revoke one first.</source>
        <translation>一个商户最多同时持有 %1 个密钥，请先吊销一个。</translation>
    </message>
    <message>
        <source>Merchant %1 has no key %2.</source>
        <translation>商户 %1 没有编号为 %2 的密钥。</translation>
    </message>
    <message>
        <source>A password must be UTF-8 text.</source>
        <translation>密码须为 UTF-8 文本。</translation>
    </message>
    <message>
        <source>A password has %1 to %2 characters.</source>
        <translation>密码长度须为 %1 到 %2 个字符。</translation>
    </message>
    <message>
        <source>Voucher %1 is not a refund through a provider.</source>
        <translation>凭证 %1 不是经支付渠道的退款。</translation>
    </message>
    <message>
        <source>The refund has already %1.</source>
        <translation>该退款已有结果：%1。</translation>
    </message>
    <message>
        <source>No voucher has the seq %1.</source>
        <translation>没有序号为 %1 的凭证。</translation>
    </message>
    <message>
        <source>Voucher %1 has no money waiting in suspense.</source>
        <translation>凭证 %1 没有待处理的挂账款项。</translation>
    </message>
    <message>
        <source>Say in the memo how the exception was dealt with.</source>
        <translation>请在摘要中写明该异常是如何处理的。</translation>
    </message>
    <message>
        <source>The provider has reported no trouble with this refund, and may still pay it.</source>
        <translation>支付机构并未报告该退款有异常，仍可能完成退款。</translation>
    </message>
    <message>
        <source>A settlement&apos;s reference</source>
        <translation>结算的银行流水号</translation>
    </message>
    <message>
        <source>%1 closed</source>
        <translation>%1 结账</translation>
    </message>
    <message>
        <source>%1 is before the book&apos;s first day, %2.</source>
        <translation>%1 早于账簿的启用日期 %2。</translation>
    </message>
    <message>
        <source>%1 has not ended: the book&apos;s date is %2.</source>
        <translation>%1 尚未结束：账簿当前日期为 %2。</translation>
    </message>
    <message>
        <source>%1 is not open, yet has no closing voucher.</source>
        <translation>%1 已不是未结账期间，却没有结账凭证。</translation>
    </message>
    <message>
        <source>The bill&apos;s first day, %1, is after its last, %2.</source>
        <translation>账单的开始日期 %1 晚于结束日期 %2。</translation>
    </message>
    <message>
        <source>The bill runs from %1 to %2, which is over %3 days.</source>
        <translation>账单从 %1 到 %2，超过了 %3 天。</translation>
    </message>
    <message>
        <source>You are not signed in, or your session has ended. Sign in again.</source>
        <translation>您尚未登录，或登录已失效。请重新登录。</translation>
    </message>
    <message>
        <source>There is no session %1; it may have ended.</source>
        <translation>登录会话 %1 不存在，可能已经结束。</translation>
    </message>
    <message>
        <source>You have %1 tasks under way; wait for one, or cancel it.</source>
        <translation>您已有 %1 个任务在进行中，请等待其完成或取消一个。</translation>
    </message>
    <message>
        <source>task %1</source>
        <translation>任务 %1</translation>
    </message>
    <message>
        <source>There is no user %1.</source>
        <translation>用户 %1 不存在。</translation>
    </message>
    <message>
        <source>%1 is the only admin. Make someone else an admin first.</source>
        <translation>%1 是唯一的管理员，请先另设一名管理员。</translation>
    </message>
    <message>
        <source>A user&apos;s name</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>There is a user %1 already.</source>
        <translation>用户 %1 已存在。</translation>
    </message>
    <message>
        <source>role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>user_state</source>
        <translation>用户状态</translation>
    </message>
    <message>
        <source>password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>reset</source>
        <translation>已重置</translation>
    </message>
    <message>
        <source>Only the operator can allow a private address.</source>
        <translation>只有运维人员才能允许使用内网地址。</translation>
    </message>
    <message>
        <source>A webhook&apos;s URL</source>
        <translation>推送地址</translation>
    </message>
    <message>
        <source>A webhook&apos;s URL must start with https://, unless the operator allows otherwise.</source>
        <translation>推送地址须以 https:// 开头，除非运维人员另行允许。</translation>
    </message>
    <message>
        <source>Webhooks tell only of vouchers that the platform made for a merchant.</source>
        <translation>只有平台为商户生成的凭证才会推送。</translation>
    </message>
    <message>
        <source>The server is stopping. Send the same request again.</source>
        <translation>服务器正在停止，请重新发送。</translation>
    </message>
    <message>
        <source>Too many requests are waiting. Send the same request again.</source>
        <translation>等待处理的请求过多，请重新发送。</translation>
    </message>
    <message>
        <source>The batch has reached %1 lines and items. Send this voucher in another.</source>
        <translation>该批次的分录和商品已达 %1 条，请把该凭证放在另一批次中发送。</translation>
    </message>
    <message>
        <source>The batch repeats or refers to more than %1 bytes of vouchers. Send it in parts.</source>
        <translation>该批次重复或引用的凭证超过 %1 字节，请分批发送。</translation>
    </message>
    <message>
        <source>The batch is atomic, and its voucher at index %1 failed.</source>
        <translation>该批次须整批记账，而其中下标为 %1 的凭证被拒绝。</translation>
    </message>
    <message>
        <source>The database did not confirm the change, so its outcome is unknown. Send the same request again.</source>
        <translation>数据库未确认该变更，结果未知。请重新发送。</translation>
    </message>
    <message>
        <source>is neither 交易 nor 退款</source>
        <translation>既不是“交易”也不是“退款”</translation>
    </message>
    <message>
        <source>The bill ends without its totals, so it may be cut short; download it again.</source>
        <translation>账单末尾没有合计，可能不完整；请重新下载。</translation>
    </message>
    <message>
        <source>The archive holds %1 bills in .csv files; reconcile one at a time.</source>
        <translation>压缩包中有 %1 份 .csv 账单；每次只能核对一份。</translation>
    </message>
    <message>
        <source>A bill is read more than once, so it must be a file, not a pipe.</source>
        <translation>账单需要多次读取，须为文件，不能是管道。</translation>
    </message>
    <message>
        <source>A bill may be %1 MiB long at most.</source>
        <translation>账单不能超过 %1 MiB。</translation>
    </message>
    <message>
        <source>The bill is in CNY and the book in %1.</source>
        <translation>账单的币种是 CNY，而账簿的币种是 %1。</translation>
    </message>
    <message>
        <source>is not the book&apos;s currency, %1</source>
        <translation>不是账簿的币种 %1</translation>
    </message>
    <message>
        <source>A bill may have %1 rows at most.</source>
        <translation>一份账单最多 %1 行。</translation>
    </message>
    <message>
        <source>the row has no trade or refund number; if it is a total, remove it</source>
        <translation>该行没有交易单号或退款单号；如为合计行，请删去</translation>
    </message>
    <message>
        <source>a payment&apos;s amount is negative</source>
        <translation>收款金额为负数</translation>
    </message>
    <message>
        <source>the bill disagrees with its own summary, where %1 is %2 but the rows make %3; download it again</source>
        <translation>账单与其自身的汇总不符：%1 为 %2，而明细合计为 %3；请重新下载</translation>
    </message>
    <message>
        <source>holds no number, and a refund is known by it</source>
        <translation>没有单号，而退款须凭该单号识别</translation>
    </message>
    <message>
        <source>is not SUCCESS, REFUND or REVOKED</source>
        <translation>不是 SUCCESS、REFUND 或 REVOKED</translation>
    </message>
    <message>
        <source>rows follow the summary; reconcile one bill at a time</source>
        <translation>汇总之后还有明细行；每次只能核对一份账单</translation>
    </message>
    <message>
        <source>The bill ends without its summary, so it may be cut short; download it again.</source>
        <translation>账单末尾没有汇总，可能不完整；请重新下载。</translation>
    </message>
    <message>
        <source>An account statement needs an account, or a merchant for its balance.</source>
        <translation>查询账户明细账须指定账户，或指定商户以查看其余额账户。</translation>
    </message>
    <message>
        <source>The day summary of %1 differs from the closed month; run `counterfoil verify`.</source>
        <translation>%1 的日汇总与已结账的月份不符；请校验账簿（`counterfoil verify`）。</translation>
    </message>
    <message>
        <source>The report import-errors needs an import&apos;s id as its search.</source>
        <translation>查询导入失败行须指定导入编号。</translation>
    </message>
    <message>
        <source>A timeline is of one order: give its merchant and its order number.</source>
        <translation>时间线只针对一笔订单：请指定商户和订单号。</translation>
    </message>
    <message>
        <source>There is no report %1. The reports are %2.</source>
        <translation>报表 %1 不存在。现有报表：%2。</translation>
    </message>
    <message>
        <source>The report %1 does not take %2.</source>
        <translation>报表“%1”不支持条件 %2。</translation>
    </message>
    <message>
        <source>The report %1 cannot be sorted by %2.</source>
        <translation>报表“%1”不能按 %2 排序。</translation>
    </message>
    <message>
        <source>must not be 0</source>
        <translation>不能为 0</translation>
    </message>
    <message>
        <source>an order</source>
        <translation>订单</translation>
    </message>
    <message>
        <source>one that can be reversed; correct it with a manual voucher</source>
        <translation>可直接冲销的凭证；请用手工凭证更正</translation>
    </message>
    <message>
        <source>%1 is before the first open day, %2.</source>
        <translation>%1 早于未结账期间的首日 %2。</translation>
    </message>
    <message>
        <source>is in the future: the book&apos;s date is %1</source>
        <translation>是将来的日期：账簿当前日期为 %1</translation>
    </message>
    <message>
        <source>is before that of its ref, %1</source>
        <translation>早于原单的日期 %1</translation>
    </message>
    <message>
        <source>The time of %1 has not run out.</source>
        <translation>%1 尚未到期。</translation>
    </message>
    <message>
        <source>The platform has frozen this merchant.</source>
        <translation>该商户已被平台冻结。</translation>
    </message>
    <message>
        <source>The platform has frozen account %1.</source>
        <translation>账户 %1 已被平台冻结。</translation>
    </message>
    <message>
        <source>must have two lines, a debit and a credit</source>
        <translation>必须是一借一贷两条分录</translation>
    </message>
    <message>
        <source>must be one of %1</source>
        <translation>必须是以下之一：%1</translation>
    </message>
    <message>
        <source>No voucher has the order number %1.</source>
        <translation>没有订单号为 %1 的凭证。</translation>
    </message>
    <message>
        <source>The state of %1 %2 is %3.</source>
        <translation>%1凭证 %2 的状态为“%3”。</translation>
    </message>
    <message>
        <source>Voucher %1 has %2 left to %3.</source>
        <translation>凭证 %1 只剩 %2 可供%3。</translation>
    </message>
    <message>
        <source>Voucher %1 has no open exception.</source>
        <translation>凭证 %1 没有待处理的异常。</translation>
    </message>
    <message>
        <source>Voucher %1, of kind %2, is not %3.</source>
        <translation>凭证 %1 的业务类型是“%2”，不是%3。</translation>
    </message>
    <message>
        <source>Voucher %1 has been reversed.</source>
        <translation>凭证 %1 已被冲销。</translation>
    </message>
    <message>
        <source>Voucher %1 has %2 of %3 left to give back.</source>
        <translation>凭证 %1 的商品 %3 只剩 %2 件可退回。</translation>
    </message>
    <message>
        <source>Part of voucher %1 has been given back, so it cannot be reversed.</source>
        <translation>凭证 %1 已部分退回，不能再冲销。</translation>
    </message>
    <message>
        <source>No order has the number %1.</source>
        <translation>没有单号为 %1 的订单。</translation>
    </message>
    <message>
        <source>The order had been closed.</source>
        <translation>支付时订单已关闭。</translation>
    </message>
    <message>
        <source>The order had been paid by %1.</source>
        <translation>该订单此前已由 %1 支付。</translation>
    </message>
    <message>
        <source>The order is for %1.</source>
        <translation>订单金额应为 %1。</translation>
    </message>
    <message>
        <source>The order&apos;s account cannot hold any more.</source>
        <translation>该订单的收款账户已达余额上限。</translation>
    </message>
    <message>
        <source>a payout</source>
        <translation>提现申请</translation>
    </message>
    <message>
        <source>This channel has no refund %1.</source>
        <translation>该渠道没有退款单 %1。</translation>
    </message>
    <message>
        <source>The refund %1 is for %2.</source>
        <translation>退款单 %1 的金额应为 %2。</translation>
    </message>
    <message>
        <source>The refund %1 had been confirmed, and stays so.</source>
        <translation>退款单 %1 此前已确认到账，状态保持不变。</translation>
    </message>
    <message>
        <source>Its trade number was booked before, with another order, amount or currency.</source>
        <translation>其交易号此前已记账，且订单、金额或币种不同。</translation>
    </message>
    <message>
        <source>This payment is not in the book. %1</source>
        <translation>该笔收款未入账。%1</translation>
    </message>
    <message>
        <source>an order, a two-line transfer or a capture</source>
        <translation>订单、一借一贷的转账或冻结扣款</translation>
    </message>
    <message>
        <source>Its refund failed. %1</source>
        <translation>其退款失败。%1</translation>
    </message>
    <message>
        <source>The buyer was not paid, and the merchant has the money again. %1</source>
        <translation>买家未收到退款，款项已退回商户。%1</translation>
    </message>
    <message>
        <source>The provider paid a refund that was booked as failed, and whose money has gone elsewhere since. Suspense bears %1 until a manual voucher charges it to the right account.</source>
        <translation>支付机构完成了一笔已记为失败的退款，而该款项此后已被转走。%1 暂记挂账，须用手工凭证转入应承担的账户。</translation>
    </message>
    <message>
        <source>Order number %1 was voided.</source>
        <translation>订单号 %1 已作废。</translation>
    </message>
    <message>
        <source>Order number %1 has been posted; reverse it instead.</source>
        <translation>订单号 %1 已记账，请改用冲销。</translation>
    </message>
    <message>
        <source>Order number %1 was posted with other content, first at %2.</source>
        <translation>订单号 %1 已按其他内容记账，第一处不同在 %2。</translation>
    </message>
    <message>
        <source>A voucher may have at most %1 bytes.</source>
        <translation>一张凭证不能超过 %1 字节。</translation>
    </message>
    <message>
        <source>a hold</source>
        <translation>预冻结</translation>
    </message>
    <message>
        <source>Its money is in suspense: refund it, or credit it to an account.</source>
        <translation>其款项已挂账：请退回买家，或转入某个账户。</translation>
    </message>
    <message>
        <source>This exception has no money in suspense to credit.</source>
        <translation>该异常没有可转入的挂账款项。</translation>
    </message>
    <message>
        <source>The money is in that account already.</source>
        <translation>款项已在该账户中。</translation>
    </message>
    <message>
        <source>a voucher that took stock</source>
        <translation>扣减过库存的凭证</translation>
    </message>
    <message>
        <source>a transfer, deduction or restock</source>
        <translation>转账、扣减库存或入库</translation>
    </message>
    <message>
        <source>There is no account %1.</source>
        <translation>账户 %1 不存在。</translation>
    </message>
    <message>
        <source>There is no item %1.</source>
        <translation>商品 %1 不存在。</translation>
    </message>
    <message>
        <source>Account %1 is in %2, not %3.</source>
        <translation>账户 %1 的币种是 %2，而不是 %3。</translation>
    </message>
    <message>
        <source>The debits come to %1 and the credits to %2.</source>
        <translation>借方合计 %1，贷方合计 %2。</translation>
    </message>
    <message>
        <source>Item %1 is at version %2, not %3.</source>
        <translation>商品 %1 的当前版本是 %2，而不是 %3。</translation>
    </message>
    <message>
        <source>Item %1 has %2 available.</source>
        <translation>商品 %1 的可用数量为 %2。</translation>
    </message>
    <message>
        <source>Account %1 has %2 available.</source>
        <translation>账户 %1 的可用余额为 %2。</translation>
    </message>
    <message>
        <source>must have either a debit or a credit</source>
        <translation>必须填写借方或贷方之一</translation>
    </message>
    <message>
        <source>There is no attempt %1.</source>
        <translation>编号为 %1 的请求记录不存在。</translation>
    </message>
    <message>
        <source>There is no bill %1.</source>
        <translation>编号为 %1 的账单不存在。</translation>
    </message>
    <message>
        <source>There is no difference %1.</source>
        <translation>编号为 %1 的差异不存在。</translation>
    </message>
    <message>
        <source>There is no channel %1.</source>
        <translation>渠道 %1 不存在。</translation>
    </message>
    <message>
        <source>There is no draft %1.</source>
        <translation>编号为 %1 的待审核凭证不存在。</translation>
    </message>
    <message>
        <source>There is no import %1.</source>
        <translation>编号为 %1 的导入不存在。</translation>
    </message>
    <message>
        <source>There is no merchant %1.</source>
        <translation>商户 %1 不存在。</translation>
    </message>
    <message>
        <source>The archive unpacks to more than %1 MiB.</source>
        <translation>压缩包解压后超过了 %1 MiB。</translation>
    </message>
    <message>
        <source>The archive cannot be unpacked: %1.</source>
        <translation>压缩包无法解压：%1。</translation>
    </message>
    <message>
        <source>it is damaged</source>
        <translation>文件已损坏</translation>
    </message>
    <message>
        <source>it is cut short</source>
        <translation>文件不完整</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>it holds more than %1 files</source>
        <translation>其中的文件超过了 %1 个</translation>
    </message>
    <message>
        <source>it is compressed by another method than deflate</source>
        <translation>其压缩方式不是 deflate</translation>
    </message>
    <message>
        <source>it holds %1 twice</source>
        <translation>其中有两个 %1</translation>
    </message>
    <message>
        <source>it has no %1</source>
        <translation>其中没有 %1</translation>
    </message>
    <message>
        <source>%1 is longer than it claims</source>
        <translation>%1 比其声明的长度更长</translation>
    </message>
    <message>
        <source>A line is longer than %1 KiB.</source>
        <translation>有一行超过了 %1 KiB。</translation>
    </message>
    <message>
        <source>The file is %1 that was saved in %2; use it as it was downloaded, or name that encoding.</source>
        <translation>该文件是以 %2 编码另存的%1；请使用下载所得的原始文件，或指定该编码。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>文件是空的。</translation>
    </message>
    <message>
        <source>this looks like the header of %1, but it has no column %2</source>
        <translation>这看起来是%1的表头，但缺少 %2 列</translation>
    </message>
    <message>
        <source>%1 (%2) has %3</source>
        <translation>%1（%2）须有 %3</translation>
    </message>
    <message>
        <source>The file has no header that is known in its encoding: %1.</source>
        <translation>按该文件的编码，找不到可识别的表头：%1。</translation>
    </message>
    <message>
        <source>two columns are called %1</source>
        <translation>有两列都叫 %1</translation>
    </message>
    <message>
        <source>the row has %1 cells and the header %2; put quotation marks around a cell that holds the separator</source>
        <translation>该行有 %1 个单元格，而表头有 %2 个；含有分隔符的单元格须加引号</translation>
    </message>
    <message>
        <source>the column %1 %2</source>
        <translation>%1 列%2</translation>
    </message>
    <message>
        <source>%1 in the column %2 %3</source>
        <translation>%2 列的 %1 %3</translation>
    </message>
    <message>
        <source>is a long number that a spreadsheet has rounded to scientific notation, losing its digits; use the file as it was downloaded, or make the column text before saving</source>
        <translation>是被电子表格改成科学计数法的长数字，已丢失位数；请使用下载所得的原始文件，或在保存前把该列设为文本格式</translation>
    </message>
    <message>
        <source>Line %1: %2.</source>
        <translation>第 %1 行：%2。</translation>
    </message>
    <message>
        <source>There is no encoding %1; usual ones are UTF-8, GBK, GB18030 and UTF-16.</source>
        <translation>没有 %1 这种编码；常用的有 UTF-8、GBK、GB18030 和 UTF-16。</translation>
    </message>
    <message>
        <source>a quotation mark is never closed</source>
        <translation>有引号未闭合</translation>
    </message>
    <message>
        <source>a row may be 1 MiB long at most</source>
        <translation>一行不能超过 1 MiB</translation>
    </message>
    <message>
        <source>these bytes are not %1 text; name the file&apos;s encoding, such as UTF-8, GBK or UTF-16</source>
        <translation>这些内容不是 %1 文本；请指定文件编码，如 UTF-8、GBK 或 UTF-16</translation>
    </message>
    <message>
        <source>Cannot read the file: %1.</source>
        <translation>无法读取文件：%1。</translation>
    </message>
    <message>
        <source>a quotation mark is not closed properly</source>
        <translation>有引号未正确闭合</translation>
    </message>
    <message>
        <source>a row may have %1 cells at most</source>
        <translation>一行最多 %1 个单元格</translation>
    </message>
    <message>
        <source>There is no format %1; choose from %2.</source>
        <translation>没有 %1 这种格式；可选：%2。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>Cannot make a temporary folder: %1.</source>
        <translation>无法创建临时文件夹：%1。</translation>
    </message>
    <message>
        <source>is too long for a number or date</source>
        <translation>过长，不是数字或日期</translation>
    </message>
    <message>
        <source>could have a decimal mark or a thousands separator; write it without grouping, and with %1 decimals</source>
        <translation>分不清是小数点还是千位分隔符；请去掉千位分隔符，并保留 %1 位小数</translation>
    </message>
    <message>
        <source>could have the day or the month first; write dates as 2027-01-31</source>
        <translation>分不清日和月的先后；请写成 2027-01-31 的形式</translation>
    </message>
    <message>
        <source>is not a date or time; write it as 2027-01-31 or 2027-01-31 16:00:00</source>
        <translation>不是日期或时间；请写成 2027-01-31 或 2027-01-31 16:00:00 的形式</translation>
    </message>
    <message>
        <source>The parameter %1 is unknown.</source>
        <translation>参数 %1 无法识别。</translation>
    </message>
    <message>
        <source>There is nothing at this path.</source>
        <translation>该路径不存在。</translation>
    </message>
    <message>
        <source>This path takes %1.</source>
        <translation>该路径只接受 %1。</translation>
    </message>
    <message>
        <source>There have been too many tries. Wait %1 s and try again.</source>
        <translation>尝试次数过多，请等待 %1 秒后再试。</translation>
    </message>
    <message>
        <source>The path has %1 where a number belongs.</source>
        <translation>路径中应为数字之处却是 %1。</translation>
    </message>
    <message>
        <source>A period is a month such as 2027-01, not %1.</source>
        <translation>会计期间应是 2027-01 这样的月份，而不是 %1。</translation>
    </message>
    <message>
        <source>The old password is wrong.</source>
        <translation>原密码不正确。</translation>
    </message>
    <message>
        <source>must be an amount in yuan, such as 8.20</source>
        <translation>必须是以元为单位的金额，如 8.20</translation>
    </message>
    <message>
        <source>Alipay&apos;s gateway answered %1.</source>
        <translation>支付宝网关返回 %1。</translation>
    </message>
    <message>
        <source>It has no %1.</source>
        <translation>缺少 %1。</translation>
    </message>
    <message>
        <source>The signature is not Alipay&apos;s.</source>
        <translation>签名不是支付宝的。</translation>
    </message>
    <message>
        <source>The webhook-signature does not match this channel&apos;s secret.</source>
        <translation>签名（webhook-signature）与该渠道的密钥不符。</translation>
    </message>
    <message>
        <source>must be a time such as 2027-01-31T16:00:00+08:00</source>
        <translation>必须是 2027-01-31T16:00:00+08:00 这样的时间</translation>
    </message>
    <message>
        <source>The checkout answered %1.</source>
        <translation>收银台返回 %1。</translation>
    </message>
    <message>
        <source>Its %1 is %2, but this channel&apos;s is %3.</source>
        <translation>其 %1 是 %2，而本渠道的是 %3。</translation>
    </message>
    <message>
        <source>The signed time is five minutes or more from this server&apos;s clock.</source>
        <translation>签名时间与本服务器的时钟相差五分钟以上。</translation>
    </message>
    <message>
        <source>The provider&apos;s answer was not accepted. %1</source>
        <translation>支付机构的应答未被接受。%1</translation>
    </message>
    <message>
        <source>WeChat Pay reports the refund as %1.</source>
        <translation>微信支付报告该退款的状态为 %1。</translation>
    </message>
    <message>
        <source>This channel has no WeChat Pay key %1.</source>
        <translation>该渠道没有微信支付公钥 %1。</translation>
    </message>
    <message>
        <source>The signature is not WeChat Pay&apos;s.</source>
        <translation>签名不是微信支付的。</translation>
    </message>
    <message>
        <source>The request&apos;s body is larger than %1 bytes.</source>
        <translation>请求内容超过了 %1 字节。</translation>
    </message>
    <message>
        <source>The file would be over 1 GiB; narrow it, or make it from the command line.</source>
        <translation>文件将超过 1 GiB；请缩小范围，或用命令行生成。</translation>
    </message>
    <message>
        <source>The server stopped before an answer came.</source>
        <translation>尚未收到应答，服务器就已停止。</translation>
    </message>
    <message>
        <source>No answer came in time.</source>
        <translation>等待应答超时。</translation>
    </message>
    <message>
        <source>The host %1 was not found.</source>
        <translation>找不到主机 %1。</translation>
    </message>
    <message>
        <source>The host %1 is not at a public address, so it was not called.</source>
        <translation>主机 %1 不是公网地址，因此未调用。</translation>
    </message>
    <message>
        <source>The answer is longer than %1 bytes.</source>
        <translation>应答超过了 %1 字节。</translation>
    </message>
    <message>
        <source>The URL does not start with https://, so it was not called.</source>
        <translation>网址不是以 https:// 开头，因此未调用。</translation>
    </message>
    <message>
        <source>It has not ended in three days. %1</source>
        <translation>已过三天仍无结果。%1</translation>
    </message>
    <message>
        <source>A chargeback or a refund at the provider has taken this money since. Check with the provider, then fail this refund or retry it.</source>
        <translation>这笔款项此后已因拒付或支付机构侧的退款被扣走。请先向支付机构核实，再将本笔退款标记为失败或重试。</translation>
    </message>
    <message>
        <source>The checkout has to report its end.</source>
        <translation>等待收银台通知结果。</translation>
    </message>
    <message>
        <source>The provider is working on it.</source>
        <translation>支付机构正在处理。</translation>
    </message>
    <message>
        <source>Too many calls are waiting for this provider.</source>
        <translation>等待该支付机构应答的调用过多。</translation>
    </message>
    <message>
        <source>The provider did not answer. %1</source>
        <translation>支付机构未应答。%1</translation>
    </message>
    <message>
        <source>The state of order %1 is %2.</source>
        <translation>订单 %1 的状态为“%2”。</translation>
    </message>
    <message>
        <source>Its voucher cannot be read. `counterfoil verify` says why.</source>
        <translation>无法读取它的凭证。`counterfoil verify` 会说明原因。</translation>
    </message>
    <message>
        <source>The merchant&apos;s webhook was removed.</source>
        <translation>该商户的推送地址已删除。</translation>
    </message>
    <message>
        <source>It answered %1.</source>
        <translation>对方返回 %1。</translation>
    </message>
    <message>
        <source>No %1 has the number %2.</source>
        <translation>没有单号为 %2 的%1凭证。</translation>
    </message>
    <message>
        <source>a row may be 1 MiB long at most; is a quotation mark left open?</source>
        <translation>一行不能超过 1 MiB；请检查是否有引号未闭合</translation>
    </message>
    <message>
        <source>A PDF holds %1 rows at most; narrow the report, or export it as xlsx or CSV.</source>
        <translation>一份 PDF 最多 %1 行；请缩小报表范围，或导出为 xlsx 或 CSV。</translation>
    </message>
    <message>
        <source>Entered by %1.</source>
        <translation>由 %1 录入。</translation>
    </message>
    <message>
        <source>The certificate&apos;s dates cannot be read.</source>
        <translation>无法读取证书的有效期。</translation>
    </message>
    <message>
        <source>The parameter %1 must be one of %2, not %3.</source>
        <translation>参数 %1 必须是 %2 之一，而不是 %3。</translation>
    </message>
    <message>
        <source>The merchant lacks %1 to cover its waiting payouts, frozen money left out. Fail a payout, or wait until it has the money.</source>
        <translation>不计冻结资金，该商户还差 %1 才够支付其待处理的提现。请将某笔提现标记为失败，或等其资金到位。</translation>
    </message>
    <message>
        <source>It was booked from a bill that has been withdrawn, and no other lists it.</source>
        <translation>据以入账的账单已被撤回，且没有其他账单列有此笔。</translation>
    </message>
    <message>
        <source>The note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Only Alipay has a product code, and it is FACE_TO_FACE_PAYMENT or QR_CODE_OFFLINE.</source>
        <translation>只有支付宝有产品码，且须为 FACE_TO_FACE_PAYMENT 或 QR_CODE_OFFLINE。</translation>
    </message>
    <message>
        <source>The user %1 has been disabled.</source>
        <translation>用户 %1 已被停用。</translation>
    </message>
    <message>
        <source>This bill is from %1, and the channel %2 is of the type %3.</source>
        <translation>这是%1的账单，而渠道 %2 的类型是%3。</translation>
    </message>
    <message>
        <source>The webhook of merchant %1 answered 410, and is stopped. Set it again first.</source>
        <translation>商户 %1 的推送地址返回了 410，推送已停止。请先重新设置推送地址。</translation>
    </message>
    <message>
        <source>is more than the row&apos;s amount</source>
        <translation>大于该行的金额</translation>
    </message>
    <message>
        <source>The book has this refund for another amount.</source>
        <translation>账面上这笔退款的金额与此不同。</translation>
    </message>
    <message>
        <source>The row has no usable refund number.</source>
        <translation>该行没有可用的退款单号。</translation>
    </message>
    <message>
        <source>The book has no payment with this trade number on this channel.</source>
        <translation>账面上该渠道没有此交易号的收款。</translation>
    </message>
    <message>
        <source>The book has this trade on the channel %1.</source>
        <translation>账面上这笔交易属于渠道 %1。</translation>
    </message>
    <message>
        <source>This is not a bill of %1: the book has %2 of its rows on the channel %3. Reconcile it under that channel.</source>
        <translation>这不是 %1 的账单：其中 %2 行在账面上属于渠道 %3。请在该渠道下对账。</translation>
    </message>
    <message>
        <source>is not payment, refund, chargeback or chargeback_won</source>
        <translation>不是 payment、refund、chargeback 或 chargeback_won</translation>
    </message>
    <message>
        <source>does not say whether money moved; write succeeded or failed</source>
        <translation>无法表明资金是否已变动；请填写 succeeded 或 failed</translation>
    </message>
    <message>
        <source>has the opposite sign to the fee on line %1, though both are charges</source>
        <translation>与第 %1 行的手续费正负号相反，但两者都是扣费</translation>
    </message>
    <message>
        <source>has the opposite sign to the chargeback on line %1; one that was given back has the type chargeback_won</source>
        <translation>与第 %1 行的拒付正负号相反；已退回的拒付，类型应为 chargeback_won</translation>
    </message>
    <message>
        <source>the row has no trade number, and is no total either: it has %1 in the column %2, and the rows make %3</source>
        <translation>该行没有交易号，也不是合计行：其 %2 列为 %1，而各行合计为 %3</translation>
    </message>
    <message>
        <source>a trade may have %1 chargebacks at most</source>
        <translation>一笔交易最多有 %1 次拒付</translation>
    </message>
    <message>
        <source>It is not sent again unless staff retry it. %1</source>
        <translation>除非人工重试，否则不会再次发送。%1</translation>
    </message>
    <message>
        <source>Channel %1 has booked this trade number for the same order and amount, so it is taken for the same payment.</source>
        <translation>渠道 %1 已按相同的订单和金额将此交易号入账，因此视为同一笔收款。</translation>
    </message>
    <message>
        <source>This channel has no payment %1 for that order. If one comes, this is booked against it.</source>
        <translation>该渠道没有该订单的收款 %1。收款到达后，此笔将对应入账。</translation>
    </message>
    <message>
        <source>Its payment is in %1, not %2.</source>
        <translation>其收款的币种是 %1，而不是 %2。</translation>
    </message>
    <message>
        <source>The book has this number for the trade %1.</source>
        <translation>账面上此单号属于交易 %1。</translation>
    </message>
    <message>
        <source>The book had not heard of this chargeback, so it gives nothing back.</source>
        <translation>账面上没有这笔拒付，因此不退回任何款项。</translation>
    </message>
    <message>
        <source>This chargeback was opened and won for different amounts. Only %1 counts as won.</source>
        <translation>这笔拒付发起时与申诉成功时的金额不同，只有 %1 计为申诉成功。</translation>
    </message>
    <message>
        <source>The buyer has disputed this payment. %1</source>
        <translation>买家对这笔付款提出了争议。%1</translation>
    </message>
    <message>
        <source>The dispute was won. %1</source>
        <translation>争议已申诉成功。%1</translation>
    </message>
    <message>
        <source>Staff have reversed its result. Retry the refund, or confirm or fail it anew.</source>
        <translation>其结果已被人工冲销。请重试该退款，或重新确认其成功或失败。</translation>
    </message>
    <message>
        <source>A later voucher has built on voucher %1, so correct it with a manual voucher.</source>
        <translation>已有后续凭证以凭证 %1 为基础，请用手工凭证更正。</translation>
    </message>
    <message>
        <source>At most %1 can be taken back: no more than all the merchant&apos;s accounts hold together.</source>
        <translation>最多可收回 %1：不能超过该商户全部账户的余额合计。</translation>
    </message>
    <message>
        <source>At most %1 can leave: no more than all your accounts hold together, less what is frozen or held, and no more than is available in &quot;balance&quot;.</source>
        <translation>最多可转出 %1：不能超过全部账户的余额合计减去冻结和预留的金额，也不能超过商户余额 (balance) 账户的可用余额。</translation>
    </message>
    <message>
        <source>At most %1 can leave: no more than all your accounts hold together, less what is frozen or held.</source>
        <translation>最多可转出 %1：不能超过全部账户的余额合计减去冻结和预留的金额。</translation>
    </message>
    <message>
        <source>On %1, item %2 has %3 available.</source>
        <translation>%1 当日，商品 %2 的可用数量为 %3。</translation>
    </message>
    <message>
        <source>On %1, account %2 has %3 available.</source>
        <translation>%1 当日，账户 %2 的可用余额为 %3。</translation>
    </message>
    <message>
        <source>On %1, at most %2 can leave.</source>
        <translation>%1 当日最多可转出 %2。</translation>
    </message>
    <message>
        <source>%1 Check with the provider before you refund it: %2</source>
        <translation>%1退款前请先向支付机构核实：%2</translation>
    </message>
    <message>
        <source>It is known only from a bill.</source>
        <translation>此笔仅见于账单。</translation>
    </message>
    <message>
        <source>The order&apos;s first payment was booked from a bill.</source>
        <translation>该订单的第一笔收款是依据账单入账的。</translation>
    </message>
    <message>
        <source>The provider has given some of it back already.</source>
        <translation>支付机构已退回其中一部分。</translation>
    </message>
    <message>
        <source>Its number was booked before, with another trade or amount.</source>
        <translation>其单号此前已入账，但交易或金额不同。</translation>
    </message>
    <message>
        <source>This event is not in the book. %1</source>
        <translation>该事件未入账。%1</translation>
    </message>
    <message>
        <source>The provider has refunded some of this payment. Its bill will say how much.</source>
        <translation>支付机构已退回这笔收款的一部分，具体金额以其账单为准。</translation>
    </message>
    <message>
        <source>The provider has made another refund under this order number, of %1.</source>
        <translation>支付机构在此订单号下另有一笔退款，金额为 %1。</translation>
    </message>
    <message>
        <source>The provider paid it into the platform&apos;s bank account, and the buyer has nothing yet.</source>
        <translation>支付机构已将该款退入平台的银行账户，买家尚未收到。</translation>
    </message>
    <message>
        <source>WeChat Pay refunds a payment for %1 days, and this one is from %2.</source>
        <translation>微信支付只受理 %1 天内的退款，而这笔收款的日期是 %2。</translation>
    </message>
    <message>
        <source>WeChat Pay makes at most %1 refunds of one order.</source>
        <translation>微信支付的一个订单最多退款 %1 次。</translation>
    </message>
    <message>
        <source>The provider reports more refunds than there was money. Suspense bears %1 until a manual voucher charges it to the right account.</source>
        <translation>支付机构通知的退款多于实收款项。%1 暂记挂账，须用手工凭证转入正确的账户。</translation>
    </message>
    <message>
        <source>This refund was made at the provider. %1</source>
        <translation>这笔退款是在支付机构一方发起的。%1</translation>
    </message>
    <message>
        <source>Channel %1 has only %2 unsettled on %3.</source>
        <translation>渠道 %1 在 %3 的待结算金额只有 %2。</translation>
    </message>
    <message>
        <source>The payment had been credited to an account, so suspense stands in for that account until a manual voucher puts it right.</source>
        <translation>这笔收款已转入某个账户，因此暂由挂账代替该账户，须用手工凭证调整。</translation>
    </message>
    <message>
        <source>With its other refunds and chargebacks, the buyer gets %1 more than was paid. Stop any refund that is still pending.</source>
        <translation>连同其他退款和拒付，买家收到的金额比实付多 %1。请停止仍在处理中的退款。</translation>
    </message>
    <message>
        <source>It was taken from the order&apos;s account.</source>
        <translation>已从该订单的账户中扣除。</translation>
    </message>
    <message>
        <source>It was taken from the payment in suspense.</source>
        <translation>已从挂账的收款中扣除。</translation>
    </message>
    <message>
        <source>is in a row of totals, but the rows above it add up to %1</source>
        <translation>位于合计行，但其上各行的合计为 %1</translation>
    </message>
    <message>
        <source>At most %1 columns can be ignored, each named in at most %2 bytes of UTF-8.</source>
        <translation>最多可忽略 %1 列，每个列名须为不超过 %2 字节的 UTF-8 文本。</translation>
    </message>
    <message>
        <source>the column %1 is needed, and cannot be ignored</source>
        <translation>%1 列是必需的，不能忽略</translation>
    </message>
    <message>
        <source>the column %1 is not one that is read, and may change what the rows mean; rename it, or name it among the columns to ignore (--ignore-column, or ignore_columns in the API)</source>
        <translation>%1 列不在读取范围内，且可能改变各行的含义；请更改列名，或将其列入要忽略的列（--ignore-column，或 API 中的 ignore_columns）</translation>
    </message>
    <message>
        <source>is counted in %1, but is wanted in %2</source>
        <translation>以 %1 为单位，但需要的是 %2</translation>
    </message>
    <message>
        <source>is counted in %1, but is not an amount</source>
        <translation>以 %1 为单位，但该列不是金额</translation>
    </message>
    <message>
        <source>the amounts are counted in %1, so the header of the fees must name its unit too</source>
        <translation>金额以 %1 为单位，因此手续费的表头也须注明单位</translation>
    </message>
    <message>
        <source>Alipay sent word of this refund, but does not confirm it when asked.</source>
        <translation>支付宝通知了这笔退款，但查询时未予确认。</translation>
    </message>
    <message>
        <source>must be payment.succeeded, payment.failed, refund.succeeded, refund.failed, chargeback.opened or chargeback.won</source>
        <translation>必须是 payment.succeeded、payment.failed、refund.succeeded、refund.failed、chargeback.opened 或 chargeback.won</translation>
    </message>
    <message>
        <source>WeChat Pay sent the refund to the platform&apos;s bank, and not to the buyer.</source>
        <translation>微信支付将退款退到了平台的银行账户，而不是退给买家。</translation>
    </message>
    <message>
        <source>WeChat Pay put the refund back into the platform&apos;s account there.</source>
        <translation>微信支付将退款退回了平台的微信支付商户账户。</translation>
    </message>
    <message>
        <source>The body&apos;s Content-Encoding is %1. Send it uncompressed, without that header.</source>
        <translation>请求体的 Content-Encoding 是 %1。请不要压缩，并去掉该请求头。</translation>
    </message>
    <message>
        <source>You have too many large requests under way. Send this one again when one of them has been answered.</source>
        <translation>您正在处理的大请求过多。请等其中一个得到应答后再重新发送。</translation>
    </message>
    <message>
        <source>The server is handling too many large requests. Send the same request again.</source>
        <translation>服务器正在处理的大请求过多。请重新发送同一请求。</translation>
    </message>
    <message>
        <source>The merchant&apos;s webhook is stopped, since it answered 410.</source>
        <translation>该商户的推送地址返回了 410，推送已停止。</translation>
    </message>
    <message>
        <source>Nothing is posted, because %1 of the file&apos;s rows cannot be read. %2</source>
        <translation>文件中有 %1 行无法识别，因此全部未记账。%2</translation>
    </message>
    <message>
        <source>must be 0 or more; leave out the row of an item that was not counted</source>
        <translation>必须大于或等于 0；未盘点的商品请删去该行</translation>
    </message>
    <message>
        <source>At line %1: %2</source>
        <translation>在第 %1 行：%2</translation>
    </message>
    <message>
        <source>a stock count</source>
        <translation>库存盘点表</translation>
    </message>
    <message>
        <source>This count gave item %1 as %2 before; give a new count a new number.</source>
        <translation>本次盘点此前已将商品 %1 记为 %2；新的盘点请使用新的单号。</translation>
    </message>
    <message>
        <source>Item %1 has moved since the file was handed in; count it again.</source>
        <translation>文件提交后商品 %1 的库存已有变动，请重新盘点。</translation>
    </message>
    <message>
        <source>A later count has already corrected item %1.</source>
        <translation>商品 %1 已被之后的盘点更正。</translation>
    </message>
    <message>
        <source>Item %1 has %2 on hand already. Import a count as stock-count, or call the column &quot;quantity&quot; to add to it.</source>
        <translation>商品 %1 已有在库数量 %2。盘点请按“库存盘点”导入；如要在此基础上增加，请将该列命名为 &quot;quantity&quot;。</translation>
    </message>
    <message>
        <source>An import&apos;s type is vouchers, stock, stock-count or opening-balances, not %1.</source>
        <translation>导入类型只能是凭证、入库、库存盘点或期初余额，而不是 %1。</translation>
    </message>
    <message>
        <source>The role of the user %1 no longer allows this.</source>
        <translation>用户 %1 的角色已不再有此权限。</translation>
    </message>
    <message>
        <source>%1 brought this bill. To read it with columns ignored, withdraw it first and bring it yourself.</source>
        <translation>该账单由 %1 提交。如要忽略部分列后再读取，请先撤回，再由您自己提交。</translation>
    </message>
    <message>
        <source>this total is not the provider&apos;s; use the bill as it was downloaded</source>
        <translation>此合计不是支付机构给出的；请使用下载时的原始账单</translation>
    </message>
    <message>
        <source>%1 must be true or false, not %2.</source>
        <translation>%1 必须是 true 或 false，而不是 %2。</translation>
    </message>
    <message>
        <source>and the %1 after it look like one figure that a comma has split; put quotation marks around it, or write the figure with decimals</source>
        <translation>与其后的 %1 像是被逗号拆开的同一个数；请给它加上引号，或写出小数位</translation>
    </message>
    <message>
        <source>The table %1 is damaged on disk. Restore the book into a new folder: from a new backup if one can still be made, and otherwise from the last.</source>
        <translation>数据表 %1 在磁盘上已损坏。请将账簿恢复到新的文件夹：如仍能备份，请用新的备份，否则用最近一次备份。</translation>
    </message>
    <message>
        <source>The database&apos;s files are damaged. The operator must restore the book from a backup.</source>
        <translation>数据库文件已损坏，须由运维人员从备份恢复账簿。</translation>
    </message>
    <message>
        <source>A channel&apos;s type is %1, not %2.</source>
        <translation>渠道类型应为 %1，而不是 %2。</translation>
    </message>
    <message>
        <source>%1 or %2</source>
        <translation>%1 或 %2</translation>
    </message>
    <message>
        <source>Alipay product</source>
        <translation>支付宝产品</translation>
    </message>
    <message>
        <source>Face-to-face payment</source>
        <translation>当面付</translation>
    </message>
    <message>
        <source>Order code payment</source>
        <translation>订单码支付</translation>
    </message>
    <message>
        <source>Alipay</source>
        <translation>支付宝</translation>
    </message>
    <message>
        <source>Another provider</source>
        <translation>其他渠道</translation>
    </message>
    <message>
        <source>Merchant certificate</source>
        <translation>商户证书</translation>
    </message>
    <message>
        <source>APIv3 key</source>
        <translation>APIv3 密钥</translation>
    </message>
    <message>
        <source>WeChat Pay</source>
        <translation>微信支付</translation>
    </message>
    <message>
        <source>That key&apos;s ID</source>
        <translation>渠道公钥 ID</translation>
    </message>
    <message>
        <source>App ID</source>
        <translation>应用 ID</translation>
    </message>
    <message>
        <source>Seller ID</source>
        <translation>商户号</translation>
    </message>
    <message>
        <source>Notify URL</source>
        <translation>回调地址</translation>
    </message>
    <message>
        <source>https://this server/v1/callbacks/channel</source>
        <translation>https://本服务器/v1/callbacks/渠道名称</translation>
    </message>
    <message>
        <source>Our private key</source>
        <translation>商户私钥</translation>
    </message>
    <message>
        <source>Provider&apos;s public key</source>
        <translation>渠道公钥</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>must be en or zh_CN</source>
        <translation>必须是 en 或 zh_CN</translation>
    </message>
    <message>
        <source>A channel of type %1 has no setting %2.</source>
        <translation>%1类型的渠道没有设置项 %2。</translation>
    </message>
    <message>
        <source>%1 must be %2.</source>
        <translation>%1必须是 %2。</translation>
    </message>
    <message>
        <source>Only the journal can be written for hledger.</source>
        <translation>只有日记账可以导出为 hledger 格式。</translation>
    </message>
    <message>
        <source>the time zone %1 is unclear; write one such as UTC+8 or Europe/London</source>
        <translation>时区 %1 不明确，请写成 UTC+8 或 Europe/London 这样的形式</translation>
    </message>
    <message>
        <source>must be a currency&apos;s code such as CNY, not %1</source>
        <translation>必须是币种代码（如 CNY），而不是 %1</translation>
    </message>
    <message>
        <source>is after &quot;paid_to&quot;</source>
        <translation>晚于“paid_to”</translation>
    </message>
    <message>
        <source>must be a SHA-256 digest in hex</source>
        <translation>必须是十六进制的 SHA-256 摘要值</translation>
    </message>
    <message>
        <source>in the column %1 it is merged with the rows down to line %2; unmerge the cells, and give each row its own value</source>
        <translation>%1 列从本行到第 %2 行是合并单元格；请取消合并，并为每一行填上各自的值</translation>
    </message>
    <message>
        <source>%1 stands to the right of the last header; delete it, or give its column a header</source>
        <translation>%1 位于最后一个列名的右侧；请删除它，或为该列加上列名</translation>
    </message>
    <message>
        <source>the column %1 shows the error %2</source>
        <translation>%1 列是错误值 %2</translation>
    </message>
    <message>
        <source>the formula in the column %1 was never worked out; open the workbook in a spreadsheet and save it again</source>
        <translation>%1 列的公式还没有计算结果；请用 Excel 或 WPS 打开后重新保存</translation>
    </message>
    <message>
        <source>the table is on the hidden sheet %1; show that sheet</source>
        <translation>数据在隐藏的工作表 %1 中；请取消隐藏</translation>
    </message>
    <message>
        <source>the sheets %1 and %2 both have a table; save each as a file of its own, or hide the one that is not meant</source>
        <translation>工作表 %1 和 %2 都有数据；请分别另存为单独的文件，或隐藏不需要的那一张</translation>
    </message>
    <message>
        <source>%1 has %2</source>
        <translation>%1应有 %2</translation>
    </message>
    <message>
        <source>no sheet has a header that is known: %1</source>
        <translation>各工作表都没有可识别的表头：%1</translation>
    </message>
    <message>
        <source>a sheet may have %1 rows, in their order</source>
        <translation>一张工作表最多 %1 行，且须按顺序排列</translation>
    </message>
    <message>
        <source>a row may have %1 cells, in their order</source>
        <translation>一行最多 %1 个单元格，且须按顺序排列</translation>
    </message>
    <message>
        <source>cell %1 of the row is damaged</source>
        <translation>本行第 %1 个单元格已损坏</translation>
    </message>
    <message>
        <source>the sheet comes to far more than its file holds; delete stray cells to the right of the table, or save it as CSV</source>
        <translation>工作表展开后远大于文件本身；请删除表格右侧多余的单元格，或另存为 CSV</translation>
    </message>
    <message>
        <source>A workbook may be %1 MiB long at most.</source>
        <translation>工作簿最大 %1 MiB。</translation>
    </message>
    <message>
        <source>it is encrypted; save a copy without a password</source>
        <translation>文件已加密；请另存一份不带密码的副本</translation>
    </message>
    <message>
        <source>it is in the old .xls format; save it as .xlsx or CSV</source>
        <translation>这是旧版的 .xls 格式；请另存为 .xlsx 或 CSV</translation>
    </message>
    <message>
        <source>it has more than %1 sheets</source>
        <translation>工作表超过 %1 张</translation>
    </message>
    <message>
        <source>it is an archive or a document of another format, such as .ods or .xlsb; save the table as .xlsx or CSV</source>
        <translation>这是压缩包或 .ods、.xlsb 等其他格式的文档；请将表格另存为 .xlsx 或 CSV</translation>
    </message>
    <message>
        <source>a cell may be 1 MiB long at most</source>
        <translation>单元格最长 1 MiB</translation>
    </message>
    <message>
        <source>The workbook cannot be read: %1.</source>
        <translation>无法读取工作簿：%1。</translation>
    </message>
    <message>
        <source>its part %1 is damaged; open it in a spreadsheet and save it again</source>
        <translation>其中的 %1 已损坏；请用 Excel 或 WPS 打开后重新保存</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Give a code for anything but the book, and a merchant only for an account.</source>
        <translation>除公司外都须给出代码；只有账户才可指定商户。</translation>
    </message>
    <message>
        <source>What has a name is a book, merchant, account, user or gl_code, not %1.</source>
        <translation>可以命名的是 book、merchant、account、user 或 gl_code，不能是 %1。</translation>
    </message>
    <message>
        <source>A name must be text in UTF-8.</source>
        <translation>名称必须是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>A name may have %1 characters, and this has %2.</source>
        <translation>名称最多 %1 个字符，这里有 %2 个。</translation>
    </message>
    <message>
        <source>A name cannot hold a control or direction character, and this has %1.</source>
        <translation>名称不能含有控制字符或文字方向字符，这里含有 %1。</translation>
    </message>
    <message>
        <source>A name must have a character that can be seen.</source>
        <translation>名称必须含有可见字符。</translation>
    </message>
    <message>
        <source>Money in the bank</source>
        <translation>银行存款</translation>
    </message>
    <message>
        <source>Cost of providers</source>
        <translation>渠道手续费</translation>
    </message>
    <message>
        <source>Income from fees</source>
        <translation>手续费收入</translation>
    </message>
    <message>
        <source>Owed to merchants</source>
        <translation>应付商户款</translation>
    </message>
    <message>
        <source>Opening equity</source>
        <translation>期初权益</translation>
    </message>
    <message>
        <source>Payouts payable</source>
        <translation>应付提现款</translation>
    </message>
    <message>
        <source>Refunds payable</source>
        <translation>应付退款</translation>
    </message>
    <message>
        <source>Suspense</source>
        <translation>挂账</translation>
    </message>
    <message>
        <source>Merchant&apos;s balance</source>
        <translation>商户余额</translation>
    </message>
    <message>
        <source>Owed by the provider</source>
        <translation>渠道待结算款</translation>
    </message>
    <message>
        <source>Cash on hand</source>
        <translation>库存现金</translation>
    </message>
    <message>
        <source>Bank deposits</source>
        <translation>银行存款</translation>
    </message>
    <message>
        <source>Other monetary funds</source>
        <translation>其他货币资金</translation>
    </message>
    <message>
        <source>Accounts receivable</source>
        <translation>应收账款</translation>
    </message>
    <message>
        <source>Prepayments</source>
        <translation>预付账款</translation>
    </message>
    <message>
        <source>Other receivables</source>
        <translation>其他应收款</translation>
    </message>
    <message>
        <source>Goods in stock</source>
        <translation>库存商品</translation>
    </message>
    <message>
        <source>Short-term loans</source>
        <translation>短期借款</translation>
    </message>
    <message>
        <source>Accounts payable</source>
        <translation>应付账款</translation>
    </message>
    <message>
        <source>Advances received</source>
        <translation>预收账款</translation>
    </message>
    <message>
        <source>Taxes payable</source>
        <translation>应交税费</translation>
    </message>
    <message>
        <source>Other payables</source>
        <translation>其他应付款</translation>
    </message>
    <message>
        <source>Paid-in capital</source>
        <translation>实收资本</translation>
    </message>
    <message>
        <source>Profit for the year</source>
        <translation>本年利润</translation>
    </message>
    <message>
        <source>Retained earnings</source>
        <translation>利润分配</translation>
    </message>
    <message>
        <source>Operating revenue</source>
        <translation>主营业务收入</translation>
    </message>
    <message>
        <source>Other operating revenue</source>
        <translation>其他业务收入</translation>
    </message>
    <message>
        <source>Non-operating income</source>
        <translation>营业外收入</translation>
    </message>
    <message>
        <source>Operating costs</source>
        <translation>主营业务成本</translation>
    </message>
    <message>
        <source>Selling expenses</source>
        <translation>销售费用</translation>
    </message>
    <message>
        <source>Administrative expenses</source>
        <translation>管理费用</translation>
    </message>
    <message>
        <source>Finance costs</source>
        <translation>财务费用</translation>
    </message>
    <message>
        <source>Non-operating expenses</source>
        <translation>营业外支出</translation>
    </message>
    <message>
        <source>Platform</source>
        <translation>平台</translation>
    </message>
    <message>
        <source>(operator)</source>
        <translation>（运维）</translation>
    </message>
    <message>
        <source>A payee&apos;s name has from 1 to %1 characters.</source>
        <translation>收款户名须为 1 至 %1 个字符。</translation>
    </message>
    <message>
        <source>The payee&apos;s name is garbled. It must be in UTF-8.</source>
        <translation>收款户名含有乱码，须使用 UTF-8 编码。</translation>
    </message>
    <message>
        <source>The IBAN&apos;s check digits do not fit: a character is wrong, missing or swapped.</source>
        <translation>IBAN 校验位不符：有字符输错、遗漏或颠倒。</translation>
    </message>
    <message>
        <source>A bank account&apos;s number is an IBAN, or 4 to 34 digits, letters and hyphens.</source>
        <translation>银行账号须为 IBAN，或由 4 至 34 位数字、字母和连字符组成。</translation>
    </message>
    <message>
        <source>A bank&apos;s code is a BIC of 8 or 11 characters, such as ICBKCNBJ, or a clearing number of 3 to 14 digits.</source>
        <translation>开户行代码须为 8 位或 11 位的 BIC（如 ICBKCNBJ），或 3 至 14 位数字的联行号。</translation>
    </message>
    <message>
        <source>A sheet may have %1 columns.</source>
        <translation>模板最多 %1 列。</translation>
    </message>
    <message>
        <source>Each column needs a heading. A heading or text is one line of up to %1 characters, with single spaces.</source>
        <translation>每列都须有列名。列名和固定文字须为一行，最多 %1 个字符，且不含连续空格。</translation>
    </message>
    <message>
        <source>The column %1 has both a field and a fixed text.</source>
        <translation>列 %1 不能同时指定字段和固定文字。</translation>
    </message>
    <message>
        <source>The sheet needs a column for %1.</source>
        <translation>模板中须有“%1”列。</translation>
    </message>
    <message>
        <source>Payouts leave from a bank account in %1, which %2 is not.</source>
        <translation>提现须从 %1 银行账户付出，%2 不是这样的账户。</translation>
    </message>
    <message>
        <source>The bank&apos;s date, %1, is in the future.</source>
        <translation>银行日期 %1 晚于今天。</translation>
    </message>
    <message>
        <source>The bank&apos;s reference may have %1 bytes.</source>
        <translation>银行流水号最多 %1 字节。</translation>
    </message>
    <message>
        <source>Payout %1 is in run %2, whose file has not been saved. Cancel the run first.</source>
        <translation>提现 %1 已在批次 %2 中，该批次的文件尚未导出。请先撤销批次。</translation>
    </message>
    <message>
        <source>Payout %1 went out in the file of run %2, so the bank may still pay it. To fail it, give the reference of the bank&apos;s refusal.</source>
        <translation>提现 %1 已随批次 %2 的文件导出，银行仍可能付款。要标记为失败，请填写银行拒绝付款的流水号。</translation>
    </message>
    <message>
        <source>Run %1 has no payout with the seq %2.</source>
        <translation>批次 %1 中没有序号为 %2 的提现。</translation>
    </message>
    <message>
        <source>There is no payout run %1.</source>
        <translation>付款批次 %1 不存在。</translation>
    </message>
    <message>
        <source>There are choices of merchant and of account, not of %1.</source>
        <translation>只能查找商户（merchant）或账户（account），不能查找 %1。</translation>
    </message>
    <message>
        <source>The name or the one-time code is wrong, or the code has been used or has expired.</source>
        <translation>用户名或一次性设置码不正确，或设置码已使用、已过期。</translation>
    </message>
    <message>
        <source>That is one half of a code. Type both halves: one comes from the person who asked for it, and one from the person who approved it.</source>
        <translation>这只是设置码的一半。请输入完整的两段：一段由申请人告知，另一段由审核人告知。</translation>
    </message>
    <message>
        <source>That password is too easy to guess. Avoid a single word, your name, a plain number and runs such as 1234 or abcd. Three or four unrelated words make a good one.</source>
        <translation>该密码太容易被猜到。请勿使用单个单词、用户名、纯数字或 1234、abcd 之类的连续字符。建议用三四个互不相关的词组成密码。</translation>
    </message>
    <message>
        <source>The book&apos;s key has been replaced since your app was set up, so its codes cannot be checked. Ask for a reset.</source>
        <translation>绑定验证器之后账簿密钥已更换，无法校验动态验证码。请申请重置。</translation>
    </message>
    <message>
        <source>The code is wrong. Type the six digits that the app shows now, and check that the phone&apos;s clock is right.</source>
        <translation>动态验证码不正确。请输入验证器当前显示的六位数字，并确认手机时间准确。</translation>
    </message>
    <message>
        <source>That code has been used. Wait for the app to show the next one.</source>
        <translation>该动态验证码已使用过。请等待验证器显示下一个。</translation>
    </message>
    <message>
        <source>You have a second factor already. Remove it first.</source>
        <translation>您已开启两步验证，请先解除。</translation>
    </message>
    <message>
        <source>No app is waiting for its first code.</source>
        <translation>没有等待确认的验证器。</translation>
    </message>
    <message>
        <source>You have no second factor.</source>
        <translation>您尚未开启两步验证。</translation>
    </message>
    <message>
        <source>Type the code that your authenticator app shows.</source>
        <translation>请输入验证器应用显示的动态验证码。</translation>
    </message>
    <message>
        <source>This book requires a second factor. Set up an authenticator app, and sign in with the code that it shows.</source>
        <translation>本账簿要求两步验证。请绑定验证器应用，再用它显示的动态验证码登录。</translation>
    </message>
    <message>
        <source>The password is wrong.</source>
        <translation>密码不正确。</translation>
    </message>
    <message>
        <source>payee</source>
        <translation>收款账户</translation>
    </message>
    <message>
        <source>bank_account</source>
        <translation>银行账户信息</translation>
    </message>
    <message>
        <source>bank_sheet</source>
        <translation>银行模板</translation>
    </message>
    <message>
        <source>settle</source>
        <translation>结算周期</translation>
    </message>
    <message>
        <source>minimum</source>
        <translation>起结金额（分）</translation>
    </message>
    <message>
        <source>keep</source>
        <translation>留存金额（分）</translation>
    </message>
    <message>
        <source>state</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>This takes a proposal, and a second person to approve it.</source>
        <translation>此操作须先提交申请，再由另一人审核。</translation>
    </message>
    <message>
        <source>Entered by %1, approved by %2.</source>
        <translation>由 %1 录入，%2 审核。</translation>
    </message>
    <message>
        <source>Proposal %1 has lapsed. %2</source>
        <translation>申请 %1 已失效。%2</translation>
    </message>
    <message>
        <source>Proposal %1 has been %2 by %3.</source>
        <translation>申请 %1 已由 %3 处理：%2。</translation>
    </message>
    <message>
        <source>You made this proposal, so someone else must decide on it.</source>
        <translation>此申请由您提交，须由他人审核。</translation>
    </message>
    <message>
        <source>What this proposal is about has changed since it was made, so it cannot be approved. Reject it, and have it made again if it is still wanted.</source>
        <translation>申请提交后，其涉及的内容已有变动，不能审核通过。请驳回；如仍需办理，请重新提交。</translation>
    </message>
    <message>
        <source>proposal %1</source>
        <translation>申请 %1</translation>
    </message>
    <message>
        <source>This proposal is about you, so someone else must approve it.</source>
        <translation>此申请涉及您本人，须由他人审核。</translation>
    </message>
    <message>
        <source>Only its maker, %1, can withdraw this proposal.</source>
        <translation>只有申请人 %1 才能撤回此申请。</translation>
    </message>
    <message>
        <source>You neither made this proposal nor approved it.</source>
        <translation>您既不是此申请的申请人，也不是审核人。</translation>
    </message>
    <message>
        <source>This proposal holds no secret for you. One is shown once, after approval.</source>
        <translation>此申请没有待您领取的密钥。密钥只在审核通过后显示一次。</translation>
    </message>
    <message>
        <source>Exception</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Dealt with</source>
        <translation>已处理</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Sending</source>
        <translation>正常发送</translation>
    </message>
    <message>
        <source>Refunds and webhooks</source>
        <translation>退款和通知推送</translation>
    </message>
    <message>
        <source>This proposal was sealed under a key that the book no longer has. Make it again.</source>
        <translation>加密此申请所用的密钥已不在账簿中，请重新提交。</translation>
    </message>
    <message>
        <source>Proposal %1, which %2 made, is about the same thing and still waits. It must be approved, rejected or withdrawn first.</source>
        <translation>%2 就同一事项提交的申请 %1 仍待审核，须先审核通过、驳回或撤回。</translation>
    </message>
    <message>
        <source>%1 of your proposals wait already. Have some decided, or withdraw them.</source>
        <translation>您已有 %1 项申请待审核，请先让人审核或自行撤回一部分。</translation>
    </message>
    <message>
        <source>This has been done already, or would change nothing.</source>
        <translation>此事已办理过，或不会带来任何变动。</translation>
    </message>
    <message>
        <source>Its file was read anew.</source>
        <translation>其文件已重新读取。</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>分录</translation>
    </message>
    <message>
        <source>Entries of the first %1 vouchers</source>
        <translation>前 %1 张凭证的分录</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变更内容</translation>
    </message>
    <message>
        <source>Stock moves</source>
        <translation>库存变动</translation>
    </message>
    <message>
        <source>There is no proposal %1.</source>
        <translation>没有申请 %1。</translation>
    </message>
    <message>
        <source>is in the path already</source>
        <translation>已在路径中给出</translation>
    </message>
    <message>
        <source>%1</source>
        <translation>%1</translation>
    </message>
    <message>
        <source>was altered: its attachments cannot be read</source>
        <translation>已被改动：无法读取其附件清单</translation>
    </message>
    <message>
        <source>has an attachment, %1, that is missing or was changed</source>
        <translation>的附件 %1 缺失或已被改动</translation>
    </message>
    <message>
        <source>A pack may hold %1 attachments. Make it for fewer days.</source>
        <translation>一个审计包最多包含 %1 个附件。请缩短日期范围。</translation>
    </message>
    <message>
        <source>must be a file&apos;s name, without its folder</source>
        <translation>必须是不含文件夹的文件名</translation>
    </message>
    <message>
        <source>An attachment may have at most %1 MiB.</source>
        <translation>单个附件最大 %1 MiB。</translation>
    </message>
    <message>
        <source>The file is not a whole PDF or picture (JPEG, PNG, GIF, TIFF, WebP or BMP), whatever its name says.</source>
        <translation>从内容看，该文件不是完整的 PDF 或图片（JPEG、PNG、GIF、TIFF、WebP、BMP）。</translation>
    </message>
    <message>
        <source>A user may upload %1 GiB of attachments in a day.</source>
        <translation>每位用户每天最多上传 %1 GiB 附件。</translation>
    </message>
    <message>
        <source>%1 is attached twice.</source>
        <translation>附件 %1 重复了。</translation>
    </message>
    <message>
        <source>%1 was not uploaded, or has been cleared away since. Add it again.</source>
        <translation>%1 尚未上传或已被清理，请重新添加。</translation>
    </message>
    <message>
        <source>There is no such attachment. One that no voucher uses is cleared away after a day.</source>
        <translation>没有这个附件。未被凭证使用的附件会在一天后清理。</translation>
    </message>
    <message>
        <source>The attachment was changed or damaged after it was stored.</source>
        <translation>附件在保存后被改动或已损坏。</translation>
    </message>
    <message>
        <source>The merchant&apos;s code. Leave it empty if you name the merchant when you import.</source>
        <translation>商户代码。导入时已选定商户的，可以留空。</translation>
    </message>
    <message>
        <source>The accounting date.</source>
        <translation>记账日期。</translation>
    </message>
    <message>
        <source>What it is for.</source>
        <translation>业务说明。</translation>
    </message>
    <message>
        <source>The item&apos;s code.</source>
        <translation>商品的编码。</translation>
    </message>
    <message>
        <source>The name of an item that is new.</source>
        <translation>新商品须填写名称。</translation>
    </message>
    <message>
        <source>The account&apos;s code.</source>
        <translation>账户的代码。</translation>
    </message>
    <message>
        <source>In the currency&apos;s main unit. Give a debit or a credit in each row.</source>
        <translation>以元（币种的主单位）计。每行只填借方或贷方。</translation>
    </message>
    <message>
        <source>The provider&apos;s number for the payment.</source>
        <translation>渠道交易号。</translation>
    </message>
    <message>
        <source>Our number for the payment.</source>
        <translation>我方的支付单号。</translation>
    </message>
    <message>
        <source>Payment, refund or chargeback.</source>
        <translation>支付、退款或拒付。</translation>
    </message>
    <message>
        <source>Our number for a refund.</source>
        <translation>我方的退款单号，退款行必填。</translation>
    </message>
    <message>
        <source>In the currency&apos;s main unit.</source>
        <translation>以元（币种的主单位）计。</translation>
    </message>
    <message>
        <source>What the provider kept.</source>
        <translation>渠道收取的手续费。</translation>
    </message>
    <message>
        <source>When it was paid. Fill it in on every row, or delete the column.</source>
        <translation>交易时间。请每行都填写，或删除此列。</translation>
    </message>
    <message>
        <source>Rows with the same number, one under another, make one voucher.</source>
        <translation>单号相同且相邻的几行组成一张凭证。</translation>
    </message>
    <message>
        <source>How many were received.</source>
        <translation>入库数量。</translation>
    </message>
    <message>
        <source>The delivery&apos;s number. Without one, the rows are the opening stock.</source>
        <translation>入库单号。不填则视为期初库存。</translation>
    </message>
    <message>
        <source>How many are there.</source>
        <translation>实际盘点的数量。</translation>
    </message>
    <message>
        <source>The merchant&apos;s code; empty for the platform&apos;s own accounts.</source>
        <translation>商户代码；平台自己的账户留空。</translation>
    </message>
    <message>
        <source>A template&apos;s name</source>
        <translation>模板名称</translation>
    </message>
    <message>
        <source>There is a template %1 already.</source>
        <translation>已有名为 %1 的模板。</translation>
    </message>
    <message>
        <source>A book may have %1 templates. Delete one first.</source>
        <translation>一个账簿最多 %1 个模板。请先删除一个。</translation>
    </message>
    <message>
        <source>There is no template %1.</source>
        <translation>没有模板 %1。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>Needed</source>
        <translation>是否必填</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>What it holds</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>选填</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>填写说明</translation>
    </message>
    <message>
        <source>A template comes as xlsx or csv.</source>
        <translation>模板的格式是 xlsx 或 csv。</translation>
    </message>
    <message>
        <source>Bank charges</source>
        <translation>银行手续费</translation>
    </message>
    <message>
        <source>The language is en or zh_CN, not %1.</source>
        <translation>语言应为 en 或 zh_CN，而不是 %1。</translation>
    </message>
    <message>
        <source>must be %1 or later</source>
        <translation>不得早于 %1</translation>
    </message>
    <message>
        <source>must add up to no more than the amount</source>
        <translation>合计不得超过金额</translation>
    </message>
    <message>
        <source>The platform has not allowed your orders to have splits.</source>
        <translation>平台尚未为您的订单开通分账。</translation>
    </message>
    <message>
        <source>must name other merchants: what they leave is yours</source>
        <translation>只能填写其他商户：分账后的余额即归您所有</translation>
    </message>
    <message>
        <source>Channel %1 is disabled.</source>
        <translation>渠道 %1 已停用。</translation>
    </message>
    <message>
        <source>Channel %1 may not pay this merchant&apos;s orders.</source>
        <translation>渠道 %1 不能用于支付此商户的订单。</translation>
    </message>
    <message>
        <source>A receiver&apos;s account cannot hold any more.</source>
        <translation>某个分账接收方的账户已达金额上限。</translation>
    </message>
    <message>
        <source>Account %1, which funds the order, is frozen.</source>
        <translation>该订单的抵扣账户 %1 已被冻结。</translation>
    </message>
    <message>
        <source>The order&apos;s funding was to go to other merchants, but that much can no longer leave.</source>
        <translation>该订单的账户抵扣款原应分给其他商户，但可转出的资金已经不足。</translation>
    </message>
    <message>
        <source>Staff have disabled its channel.</source>
        <translation>其渠道已被平台停用。</translation>
    </message>
    <message>
        <source>No money of %1 is due to be freed.</source>
        <translation>%1 没有到期应解冻的款项。</translation>
    </message>
    <message>
        <source>are only for a refund of an order</source>
        <translation>仅适用于订单退款</translation>
    </message>
    <message>
        <source>Merchant %1 has %2 of order %3 left to refund.</source>
        <translation>商户 %1 在订单 %3 中尚可退回 %2。</translation>
    </message>
    <message>
        <source>Merchant %1 cannot bear its %2 of this refund. The platform&apos;s staff can make it all the same.</source>
        <translation>商户 %1 无力承担本次退款中其应承担的 %2。平台财务人员仍可发起这笔退款。</translation>
    </message>
    <message>
        <source>It was taken from the order&apos;s account and its shares, in proportion.</source>
        <translation>已按比例从订单账户及各分账中扣回。</translation>
    </message>
    <message>
        <source>Attempt %1 is not a conflict.</source>
        <translation>第 %1 号请求记录不是冲突。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2 的%1</translation>
    </message>
    <message>
        <source>Back to the buyer</source>
        <translation>退回买家</translation>
    </message>
    <message>
        <source>To the merchant, from %1</source>
        <translation>由%1付给商户</translation>
    </message>
    <message>
        <source>Credited to %1</source>
        <translation>记入%1</translation>
    </message>
    <message>
        <source>No money moved</source>
        <translation>未发生资金变动</translation>
    </message>
    <message>
        <source>The search index is damaged. Run `counterfoil summarise --afresh` to make it again.</source>
        <translation>搜索索引已损坏。请运行 `counterfoil summarise --afresh` 重建。</translation>
    </message>
    <message>
        <source>This kind of task is no longer run.</source>
        <translation>此类任务已不再执行。</translation>
    </message>
    <message>
        <source>None of this bill&apos;s fees is left to post.</source>
        <translation>此账单已没有待入账的手续费。</translation>
    </message>
    <message>
        <source>The bill is withdrawn.</source>
        <translation>账单已撤回。</translation>
    </message>
    <message>
        <source>The bill</source>
        <translation>渠道账单</translation>
    </message>
    <message>
        <source>Its days, differences and fees</source>
        <translation>其对账日期、差异和手续费</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>已计入</translation>
    </message>
    <message>
        <source>Taken back, where no other bill has them</source>
        <translation>撤销（其他账单也包含的除外）</translation>
    </message>
    <message>
        <source>%1: %2 in the bill, %3 in the book</source>
        <translation>%1：账单 %2，账面 %3</translation>
    </message>
    <message>
        <source>Signing secret</source>
        <translation>签名密钥</translation>
    </message>
    <message>
        <source>A new one, shown once to the maker</source>
        <translation>新生成，仅向申请人显示一次</translation>
    </message>
    <message>
        <source>Replaced keys and secrets</source>
        <translation>已被替换的密钥</translation>
    </message>
    <message>
        <source>Given by the maker, and sealed</source>
        <translation>由申请人提供，已加密</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>Webhook address</source>
        <translation>推送地址</translation>
    </message>
    <message>
        <source>%1, stopped</source>
        <translation>%1（已停用）</translation>
    </message>
    <message>
        <source>%1, with another path</source>
        <translation>%1（路径不同）</translation>
    </message>
    <message>
        <source>To be posted</source>
        <translation>将入账</translation>
    </message>
    <message>
        <source>There already</source>
        <translation>已入账过</translation>
    </message>
    <message>
        <source>To be refused</source>
        <translation>将被拒绝</translation>
    </message>
    <message>
        <source>Read, but not tried</source>
        <translation>已读取，未试算</translation>
    </message>
    <message>
        <source>What the file would do</source>
        <translation>文件试算结果</translation>
    </message>
    <message>
        <source>The file is still being checked.</source>
        <translation>文件仍在检查中。</translation>
    </message>
    <message>
        <source>Its first rows</source>
        <translation>前几行</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Merchant</source>
        <translation>商户</translation>
    </message>
    <message>
        <source>Fee</source>
        <translation>费率</translation>
    </message>
    <message>
        <source>API key %1…</source>
        <translation>API 密钥 %1…</translation>
    </message>
    <message>
        <source>Unlimited</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Overdraft</source>
        <translation>透支额度</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>The matter was dealt with directly.</source>
        <translation>该事项已直接处理。</translation>
    </message>
    <message>
        <source>%1 is closed already.</source>
        <translation>%1 已结账。</translation>
    </message>
    <message>
        <source>%1, and any open month before it</source>
        <translation>%1 及之前未结账的月份</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>未结账</translation>
    </message>
    <message>
        <source>Closed for good</source>
        <translation>结账（不可反结账）</translation>
    </message>
    <message>
        <source>Months that will close</source>
        <translation>将结账的月份</translation>
    </message>
    <message>
        <source>Money in suspense</source>
        <translation>挂账余额</translation>
    </message>
    <message>
        <source>Days not reconciled</source>
        <translation>未对账天数</translation>
    </message>
    <message>
        <source>Open reconciliation differences</source>
        <translation>待处理的对账差异</translation>
    </message>
    <message>
        <source>Bills with fees to approve</source>
        <translation>手续费待审核的渠道账单</translation>
    </message>
    <message>
        <source>Manual vouchers to approve</source>
        <translation>待审核凭证</translation>
    </message>
    <message>
        <source>Accounts with no ledger code</source>
        <translation>未设科目代码的账户</translation>
    </message>
    <message>
        <source>Times past a limit</source>
        <translation>超限次数</translation>
    </message>
    <message>
        <source>The month&apos;s checklist</source>
        <translation>月结检查表</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Set by the user, with a code of which the maker and the approver each get half</source>
        <translation>由用户凭一次性设置码自行设置，申请人和审核人各得一段</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>The present one ends, as do sessions and a second factor</source>
        <translation>现有密码、会话和两步验证均失效</translation>
    </message>
    <message>
        <source>No proposal of this bill&apos;s fees waits. Propose them again first.</source>
        <translation>此账单的手续费没有待审核的申请，请先重新提交。</translation>
    </message>
    <message>
        <source>The printer or file did not take the page.</source>
        <translation>打印机或文件未能接收页面。</translation>
    </message>
    <message>
        <source>It cannot be printed: no font has Chinese glyphs; install fonts-wqy-microhei.</source>
        <translation>无法打印：没有中文字体，请安装 fonts-wqy-microhei。</translation>
    </message>
    <message>
        <source>must be a month such as 2027-01</source>
        <translation>必须是月份，例如 2027-01</translation>
    </message>
    <message>
        <source>The book has no day within those dates.</source>
        <translation>所选期间不在账簿的记账期间内。</translation>
    </message>
    <message>
        <source>The book has no merchant yet.</source>
        <translation>账簿中还没有商户。</translation>
    </message>
    <message>
        <source>Vouchers are printed either by their numbers or for a whole month.</source>
        <translation>打印凭证时，请指定凭证编号或一个月份，二者取其一。</translation>
    </message>
    <message>
        <source>Only vouchers have numbers and items to print.</source>
        <translation>只有打印凭证时才能指定凭证编号或明细。</translation>
    </message>
    <message>
        <source>Give a month or dates, not both.</source>
        <translation>月份和起止日期只能指定一种。</translation>
    </message>
    <message>
        <source>A statement or letter takes a month or a last day, and may name a merchant.</source>
        <translation>对账单和询证函须指定月份或截止日期，可另指定商户。</translation>
    </message>
    <message>
        <source>A sample has from 1 to %1 vouchers.</source>
        <translation>样本量须在 1 至 %1 之间。</translation>
    </message>
    <message>
        <source>A sample needs a seed: any words or digits of the auditor&apos;s own choosing.</source>
        <translation>抽样需要随机种子：由审计人员自选的任意文字或数字。</translation>
    </message>
    <message>
        <source>With no general-ledger code</source>
        <translation>未设科目代码</translation>
    </message>
    <message>
        <source>Subtotal</source>
        <translation>小计</translation>
    </message>
    <message>
        <source>%1 (subtotal)</source>
        <translation>%1（小计）</translation>
    </message>
    <message>
        <source>Total (%1)</source>
        <translation>合计（%1）</translation>
    </message>
    <message>
        <source>It was made on the server&apos;s command line, with no second person.</source>
        <translation>由运维人员在服务器命令行单独办理，未经另一人审核。</translation>
    </message>
    <message>
        <source>Staff moved money, and it does not name two people.</source>
        <translation>财务人员办理的资金业务，凭证上未记载制单、审核两人。</translation>
    </message>
    <message>
        <source>Staff wrote its lines by hand.</source>
        <translation>分录由财务人员手工录入。</translation>
    </message>
    <message>
        <source>It is dated before %1, when it was posted.</source>
        <translation>记账日期早于实际入账日 %1。</translation>
    </message>
    <message>
        <source>A later voucher has reversed it.</source>
        <translation>已被之后的凭证冲销。</translation>
    </message>
    <message>
        <source>It reverses the voucher at seq %1.</source>
        <translation>冲销序号为 %1 的凭证。</translation>
    </message>
    <message>
        <source>It is %1 or more.</source>
        <translation>金额达到 %1。</translation>
    </message>
    <message>
        <source>It is %1 or more: %2 times the average of the others like it.</source>
        <translation>金额达到 %1，即同类其他凭证平均金额的 %2 倍。</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Opening balance</source>
        <translation>期初余额</translation>
    </message>
    <message>
        <source>Plus payments</source>
        <translation>加：收款</translation>
    </message>
    <message>
        <source>Less refunds</source>
        <translation>减：退款</translation>
    </message>
    <message>
        <source>Less fees</source>
        <translation>减：手续费</translation>
    </message>
    <message>
        <source>Less payouts</source>
        <translation>减：提现</translation>
    </message>
    <message>
        <source>Other changes</source>
        <translation>其他增减</translation>
    </message>
    <message>
        <source>Closing balance</source>
        <translation>期末余额</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Matter</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>币种</translation>
    </message>
    <message>
        <source>We owe you</source>
        <translation>欠贵单位</translation>
    </message>
    <message>
        <source>You owe us</source>
        <translation>贵单位欠</translation>
    </message>
    <message>
        <source>Balance of your accounts</source>
        <translation>账户余额（其他应付款）</translation>
    </message>
    <message>
        <source>Payouts asked for and not yet paid</source>
        <translation>已申请、尚未付出的提现</translation>
    </message>
    <message>
        <source>(Seal)
Signed by:
Date:</source>
        <translation>（盖章）
经办人：
日期：&#x3000;&#x3000;&#x3000;年&#x3000;&#x3000;月&#x3000;&#x3000;日</translation>
    </message>
    <message>
        <source>1. The above is correct.</source>
        <translation>1. 信息证明无误。</translation>
    </message>
    <message>
        <source>2. The above is not correct. It differs as follows:</source>
        <translation>2. 信息不符，请列明不符的详细情况：</translation>
    </message>
    <message>
        <source>Merchant statement</source>
        <translation>商户对账单</translation>
    </message>
    <message>
        <source>Merchant: %1</source>
        <translation>商户：%1</translation>
    </message>
    <message>
        <source>A positive balance is what we owe you. Payments are shown before fees, and fees less those given back with refunds. Refunds include chargebacks. A payout counts on the day that it was asked for. If anything differs from your records, please tell us.</source>
        <translation>说明：余额为正数表示本公司应付贵单位的款项。收款按扣除手续费前的金额列示；手续费已减去随退款退还的部分；退款含拒付；提现按申请日列示。如与贵单位记录不符，请及时与本公司联系。</translation>
    </message>
    <message>
        <source>Prepared by:</source>
        <translation>制表：</translation>
    </message>
    <message>
        <source>Confirmed by the merchant (seal):</source>
        <translation>商户确认（盖章）：</translation>
    </message>
    <message>
        <source>Reference: %1-%2</source>
        <translation>编号：%1-%2</translation>
    </message>
    <message>
        <source>Confirmation of balance</source>
        <translation>往来账项询证函</translation>
    </message>
    <message>
        <source>To %1:</source>
        <translation>致：%1</translation>
    </message>
    <message>
        <source>We are checking the amounts between us. The figures below are from our books. If they agree with yours, please sign and seal the first box of the reply. If they do not, please state the difference in the second.</source>
        <translation>&#x3000;&#x3000;本公司正在核对与贵单位的往来账项。下列信息出自本公司账簿记录，如与贵单位记录相符，请在本函下端“信息证明无误”处签章证明；如有不符，请在“信息不符”处列明不符金额及详细情况。</translation>
    </message>
    <message>
        <source>At the end of %1 they were:</source>
        <translation>&#x3000;&#x3000;截至%1，本公司与贵单位的往来账项列示如下：</translation>
    </message>
    <message>
        <source>This letter is only for checking accounts, and is no demand for payment. Please reply even if the amount has been settled since.</source>
        <translation>&#x3000;&#x3000;本函仅为复核账目之用，并非催款结算。若款项在上述日期之后已经结清，仍请及时函复为盼。</translation>
    </message>
    <message>
        <source>Please reply to:</source>
        <translation>回函地址：</translation>
    </message>
    <message>
        <source>Contact and telephone:</source>
        <translation>联系人及电话：</translation>
    </message>
    <message>
        <source>%1 (seal)</source>
        <translation>%1（盖章）</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回&#x3000;函</translation>
    </message>
    <message>
        <source>From %1, on the balance at %2:</source>
        <translation>%1 对截至%2的上述往来账项确认如下：</translation>
    </message>
    <message>
        <source>Carried forward</source>
        <translation>过次页</translation>
    </message>
    <message>
        <source>Brought forward</source>
        <translation>承前页</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Ledger account</source>
        <translation>会计科目</translation>
    </message>
    <message>
        <source>Debit amount</source>
        <translation>借方金额</translation>
    </message>
    <message>
        <source>Credit amount</source>
        <translation>贷方金额</translation>
    </message>
    <message>
        <source>J-%1</source>
        <translation>记-%1</translation>
    </message>
    <message>
        <source>Accounting voucher</source>
        <translation>记账凭证</translation>
    </message>
    <message>
        <source>No. %1 (%2/%3)</source>
        <translation>凭证号：%1（%2/%3）</translation>
    </message>
    <message>
        <source>Attachments: %1</source>
        <translation>附件 %1 张</translation>
    </message>
    <message>
        <source>Head of finance:</source>
        <translation>会计主管：</translation>
    </message>
    <message>
        <source>Cashier:</source>
        <translation>出纳：</translation>
    </message>
    <message>
        <source>Approved by: %1</source>
        <translation>审核：%1</translation>
    </message>
    <message>
        <source>Made by: %1</source>
        <translation>制单：%1</translation>
    </message>
    <message>
        <source>Bind here</source>
        <translation>装&#x3000;订&#x3000;线</translation>
    </message>
    <message>
        <source>Kind: %1</source>
        <translation>业务类型：%1</translation>
    </message>
    <message>
        <source>Order no.: %1</source>
        <translation>单号：%1</translation>
    </message>
    <message>
        <source>The system</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Voucher %1, seq %2, hash %3</source>
        <translation>系统编号 %1，序号 %2，哈希 %3</translation>
    </message>
    <message>
        <source>Summary of the day&apos;s business</source>
        <translation>当日业务汇总</translation>
    </message>
    <message>
        <source>Summary of the day&apos;s business. The month is still open, so it may grow.</source>
        <translation>当日业务汇总（本月尚未结账，金额可能增加）</translation>
    </message>
    <message>
        <source>%1: the day&apos;s sum of %2</source>
        <translation>%1汇总，本日共 %2 笔</translation>
    </message>
    <message>
        <source>Period: %1 to %2</source>
        <translation>期间：%1至%2</translation>
    </message>
    <message>
        <source>Period: %1</source>
        <translation>期间：%1</translation>
    </message>
    <message>
        <source>Currency: CNY</source>
        <translation>金额单位：人民币元</translation>
    </message>
    <message>
        <source>Currency: %1</source>
        <translation>币种：%1</translation>
    </message>
    <message>
        <source>Printed on %1; the book ends at seq %2, hash %3</source>
        <translation>打印日期 %1；账簿截至序号 %2，哈希 %3</translation>
    </message>
    <message>
        <source>Company: %1</source>
        <translation>核算单位：%1</translation>
    </message>
    <message>
        <source>Checked by:</source>
        <translation>审核：</translation>
    </message>
    <message>
        <source>A trial balance on paper holds %1 accounts at most; narrow it, or export it as CSV.</source>
        <translation>科目余额表最多列示 %1 个账户；请缩小范围，或导出为 CSV。</translation>
    </message>
    <message>
        <source>Account code</source>
        <translation>科目代码</translation>
    </message>
    <message>
        <source>Account name</source>
        <translation>科目名称</translation>
    </message>
    <message>
        <source>This period</source>
        <translation>本期发生额</translation>
    </message>
    <message>
        <source>Year to date</source>
        <translation>本年累计发生额</translation>
    </message>
    <message>
        <source>Debit</source>
        <translation>借方</translation>
    </message>
    <message>
        <source>Credit</source>
        <translation>贷方</translation>
    </message>
    <message>
        <source>merchants&apos; accounts</source>
        <translation>商户账户</translation>
    </message>
    <message>
        <source>Part of the book only: %1</source>
        <translation>仅列示部分账户：%1</translation>
    </message>
    <message>
        <source>Trial balance</source>
        <translation>科目余额表</translation>
    </message>
    <message>
        <source>At most %1 vouchers are printed at once. Print the month without its items, or select fewer.</source>
        <translation>一次最多打印 %1 张凭证。请不带明细打印该月，或少选一些。</translation>
    </message>
    <message>
        <source>None of these vouchers moves money, so none has a 记账凭证.</source>
        <translation>所选凭证均不涉及资金变动，没有记账凭证。</translation>
    </message>
    <message>
        <source>No voucher of %1 moves money.</source>
        <translation>%1 没有涉及资金变动的凭证。</translation>
    </message>
    <message>
        <source>must be a whole number, not %1</source>
        <translation>必须是整数，而不是 %1</translation>
    </message>
    <message>
        <source>%1 has no %2</source>
        <translation>%1 缺少 %2</translation>
    </message>
    <message>
        <source>%1 in %2 %3</source>
        <translation>%2 中的 %1 %3</translation>
    </message>
    <message>
        <source>is in %1, and the account in %2</source>
        <translation>的币种是 %1，而账户的币种是 %2</translation>
    </message>
    <message>
        <source>is neither CRDT nor DBIT</source>
        <translation>既不是 CRDT 也不是 DBIT</translation>
    </message>
    <message>
        <source>The file is XML, but no camt.053 statement of the versions 2 to 8: it is %1.</source>
        <translation>文件是 XML，但不是第 2 至 8 版的 camt.053 对账单，而是 %1。</translation>
    </message>
    <message>
        <source>The file holds no statement.</source>
        <translation>文件中没有对账单。</translation>
    </message>
    <message>
        <source>The statement is in %1 and the account in %2.</source>
        <translation>对账单的币种是 %1，而账户的币种是 %2。</translation>
    </message>
    <message>
        <source>The file has statements of the bank accounts %1 and %2. Give this account its bank number, and only its own are read.</source>
        <translation>文件中有银行账号 %1 和 %2 的对账单。请先为本账户设置银行账号，之后只读取本账户的部分。</translation>
    </message>
    <message>
        <source>A file may hold %1 statements at most.</source>
        <translation>一个文件最多包含 %1 份对账单。</translation>
    </message>
    <message>
        <source>%1 has more than %2 elements besides its entries and details</source>
        <translation>%1 除流水和明细外的元素超过 %2 个</translation>
    </message>
    <message>
        <source>the entry has no booking date</source>
        <translation>这笔流水没有记账日期</translation>
    </message>
    <message>
        <source>payout %1 of %2</source>
        <translation>%2 的提现 %1</translation>
    </message>
    <message>
        <source>%1 %2 of %3</source>
        <translation>%3 的%1 %2</translation>
    </message>
    <message>
        <source>It names %1, which is for %2.</source>
        <translation>流水指向%1，但其金额为 %2。</translation>
    </message>
    <message>
        <source>It names %1, which was not waiting to be paid. The bank may have paid it twice.</source>
        <translation>流水指向%1，但该笔并非待付款，银行可能重复付款。</translation>
    </message>
    <message>
        <source>It names %1, which is not out with its payee.</source>
        <translation>流水指向%1，但该笔并非已付出状态。</translation>
    </message>
    <message>
        <source>payout run %1</source>
        <translation>付款批次 %1</translation>
    </message>
    <message>
        <source>It names %1, whose open payouts come to %2.</source>
        <translation>流水指向%1，但其未勾对的提现合计为 %2。</translation>
    </message>
    <message>
        <source>a settlement of %1</source>
        <translation>%1 的结算款</translation>
    </message>
    <message>
        <source>a voucher against %1, as last time</source>
        <translation>同上次，对方科目为 %1</translation>
    </message>
    <message>
        <source>does not say which way the money went; write credit or debit</source>
        <translation>无法判断收支方向；请填写“贷”或“借”</translation>
    </message>
    <message>
        <source>the balance</source>
        <translation>余额</translation>
    </message>
    <message>
        <source>the row has money both in and out</source>
        <translation>该行同时有收入和支出</translation>
    </message>
    <message>
        <source>the row has no amount</source>
        <translation>该行没有金额</translation>
    </message>
    <message>
        <source>is not the account&apos;s currency, %1</source>
        <translation>不是账户的币种 %1</translation>
    </message>
    <message>
        <source>the opening balance</source>
        <translation>期初余额</translation>
    </message>
    <message>
        <source>a total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>a bank statement</source>
        <translation>银行对账单</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>A statement is read more than once, so it must be a file, not a pipe.</source>
        <translation>对账单需要读取多次，必须是文件，不能是管道。</translation>
    </message>
    <message>
        <source>A statement may be %1 MiB long at most.</source>
        <translation>对账单最大为 %1 MiB。</translation>
    </message>
    <message>
        <source>A statement may have %1 lines at most.</source>
        <translation>对账单最多包含 %1 笔流水。</translation>
    </message>
    <message>
        <source>The statement is of the bank account %1, and this account&apos;s number is %2.</source>
        <translation>这是银行账号 %1 的对账单，而本账户的账号是 %2。</translation>
    </message>
    <message>
        <source>the statement disagrees with itself: %1 is %2, but its lines make %3; download it again</source>
        <translation>对账单前后不符：%1为 %2，但按流水计算为 %3；请重新下载</translation>
    </message>
    <message>
        <source>the closing balance</source>
        <translation>期末余额</translation>
    </message>
    <message>
        <source>The statement has no lines, and names no days.</source>
        <translation>对账单没有流水，也没有注明起止日期。</translation>
    </message>
    <message>
        <source>the file ends too early; download it again</source>
        <translation>文件不完整；请重新下载</translation>
    </message>
    <message>
        <source>this is not well-formed XML (%1)</source>
        <translation>XML 格式有误（%1）</translation>
    </message>
    <message>
        <source>a statement has no DOCTYPE; if this is a web page that the bank calls a workbook, open it and save it as xlsx</source>
        <translation>对账单不应含有 DOCTYPE；如果这是银行以表格名义导出的网页，请打开后另存为 xlsx</translation>
    </message>
    <message>
        <source>one element holds more than %1 others, or is more than %2 deep</source>
        <translation>某个元素包含超过 %1 个子元素，或嵌套超过 %2 层</translation>
    </message>
    <message>
        <source>%1 is not a whole number.</source>
        <translation>%1 不是整数。</translation>
    </message>
    <message>
        <source>The line is for %1, and this would book %2.</source>
        <translation>流水金额为 %1，而这样入账的金额为 %2。</translation>
    </message>
    <message>
        <source>Voucher %1 has booked this already, or is on another account.</source>
        <translation>此事项已由凭证 %1 入账，或该凭证记在其他账户。</translation>
    </message>
    <message>
        <source>The other side of the voucher must be another account.</source>
        <translation>对方科目必须是另一个账户。</translation>
    </message>
    <message>
        <source>Bank line %1 is matched already.</source>
        <translation>银行流水 %1 已勾对。</translation>
    </message>
    <message>
        <source>Nothing is suggested for bank line %1, so say what it is.</source>
        <translation>银行流水 %1 没有建议，请指明如何入账。</translation>
    </message>
    <message>
        <source>There is no voucher %1.</source>
        <translation>凭证 %1 不存在。</translation>
    </message>
    <message>
        <source>Voucher %1 is matched already, or is not on the account %2.</source>
        <translation>凭证 %1 已勾对，或不涉及账户 %2。</translation>
    </message>
    <message>
        <source>A match needs a line, and may have %1 lines and vouchers together.</source>
        <translation>勾对至少需要一笔流水，流水与凭证合计最多 %1 笔。</translation>
    </message>
    <message>
        <source>The lines of a match must be of one account.</source>
        <translation>一起勾对的流水必须属于同一账户。</translation>
    </message>
    <message>
        <source>The lines come to %1, and the vouchers to %2.</source>
        <translation>流水合计 %1，凭证合计 %2，两者不符。</translation>
    </message>
    <message>
        <source>Bank line %1 is not matched.</source>
        <translation>银行流水 %1 尚未勾对。</translation>
    </message>
    <message>
        <source>Its statement was matched anew.</source>
        <translation>其对账单已重新勾对。</translation>
    </message>
    <message>
        <source>Its statement was withdrawn.</source>
        <translation>其对账单已撤回。</translation>
    </message>
    <message>
        <source>Only an asset of the platform&apos;s has a bank&apos;s number and code. A merchant has a payee.</source>
        <translation>只有平台的资产类账户可以设置银行账号和开户行代码；商户请设置收款账户。</translation>
    </message>
    <message>
        <source>A new payee needs a name, an account and a bank.</source>
        <translation>新的收款账户须填写户名、账号和收款行代码。</translation>
    </message>
    <message>
        <source>A new bank account needs both its number and its bank&apos;s code.</source>
        <translation>新的银行账户须同时填写账号和开户行代码。</translation>
    </message>
    <message>
        <source>The account&apos;s number stands in the name or the bank too, which are not masked.</source>
        <translation>户名或开户行代码中含有账号，而这两项不会脱敏显示。</translation>
    </message>
    <message>
        <source>It has had its result already.</source>
        <translation>该笔已有付款结果。</translation>
    </message>
    <message>
        <source>A debit on the bank&apos;s statement has its reference, so it may have been paid. Match that line first.</source>
        <translation>银行对账单上有一笔支出带有该笔的付款编号，可能已经付款。请先勾对该笔流水。</translation>
    </message>
    <message>
        <source>The bank has paid the run %1, which this book does not know. Confirm the payouts that were in it, and match that line first.</source>
        <translation>银行已支付批次 %1，但本账簿没有该批次。请先确认其中各笔提现，并勾对该笔流水。</translation>
    </message>
    <message>
        <source>The merchant has no payee.</source>
        <translation>该商户未设置收款账户。</translation>
    </message>
    <message>
        <source>The payee&apos;s account does not open with this book&apos;s key. Enter it again.</source>
        <translation>无法用本账簿的密钥解密收款账号，请重新录入。</translation>
    </message>
    <message>
        <source>It was not chosen for this run.</source>
        <translation>未选入本批次。</translation>
    </message>
    <message>
        <source>This run is full. The next one will take it.</source>
        <translation>本批次已满，该笔将进入下一批次。</translation>
    </message>
    <message>
        <source>The account %1 does not open with this book&apos;s key.</source>
        <translation>无法用本账簿的密钥解密账户 %1。</translation>
    </message>
    <message>
        <source>You have not just saved the file of run %1.</source>
        <translation>您刚才没有导出批次 %1 的文件。</translation>
    </message>
    <message>
        <source>Payouts are paused, since the book was restored and may have forgotten a run that the bank has paid. Import the bank&apos;s statements up to today, and then resume them.</source>
        <translation>账簿已从备份恢复，可能缺少银行已支付的批次，因此付款已暂停。请导入截至今天的银行对账单，再恢复付款。</translation>
    </message>
    <message>
        <source>run %1 (%2 payouts, %3 from %4, %5)</source>
        <translation>批次 %1（%2 笔，%3，付款账户 %4，%5）</translation>
    </message>
    <message>
        <source>Since approval, %1 of the run&apos;s payouts can no longer be paid, such as %2 of %3. %4 Cancel the run, and gather a new one.</source>
        <translation>审核之后，本批次有 %1 笔已不能付款，例如 %3 的 %2。%4请撤销本批次后重新生成。</translation>
    </message>
    <message>
        <source>No sheet has been arranged for the account %1.</source>
        <translation>账户 %1 尚未设置银行模板。</translation>
    </message>
    <message>
        <source>This file names the paying account. Give %1 its bank number and code first.</source>
        <translation>该文件须载明付款账户。请先为 %1 设置银行账号和开户行代码。</translation>
    </message>
    <message>
        <source>No waiting payout can go into a run.</source>
        <translation>没有可纳入批次的待付提现。</translation>
    </message>
    <message>
        <source>The file of run %1 has been saved, so the bank may pay it. Enter the bank&apos;s results instead, which are failures if it refused the file.</source>
        <translation>批次 %1 的文件已导出，银行可能付款。请改为录入银行结果；若银行拒收该文件，则录为失败。</translation>
    </message>
    <message>
        <source>The bank has given results for run %1, so it has had the file. Enter the rest.</source>
        <translation>批次 %1 已有银行结果，说明银行已收到文件。请录入其余结果。</translation>
    </message>
    <message>
        <source>Run %1 has been cancelled.</source>
        <translation>批次 %1 已撤销。</translation>
    </message>
    <message>
        <source>%1 saved this file at %2. Find out whether it went to the bank before you save it again.</source>
        <translation>%1 已于 %2 导出过该文件。再次导出前，请先确认是否已提交银行。</translation>
    </message>
    <message>
        <source>payouts</source>
        <translation>提现付款</translation>
    </message>
    <message>
        <source>A minimum or a reserve is from 0 to %1.</source>
        <translation>起结金额和留存金额须在 0 至 %1 之间。</translation>
    </message>
    <message>
        <source>Settlement of %1</source>
        <translation>%1 定期结算</translation>
    </message>
    <message>
        <source>Payouts that came back, credited to their merchants</source>
        <translation>银行退汇，退回商户余额</translation>
    </message>
    <message>
        <source>Payout runs confirmed as paid</source>
        <translation>确认已付的付款批次</translation>
    </message>
    <message>
        <source>Providers&apos; settlements</source>
        <translation>渠道结算到账</translation>
    </message>
    <message>
        <source>Payouts confirmed as paid</source>
        <translation>确认已付的提现</translation>
    </message>
    <message>
        <source>statement %1 of %2 (%3)</source>
        <translation>%2 的对账单 %1（%3）</translation>
    </message>
    <message>
        <source>%1, for %2</source>
        <translation>%1 笔，共 %2</translation>
    </message>
    <message>
        <source>Lines to check against the bank&apos;s own site</source>
        <translation>请与网银核对以下流水</translation>
    </message>
    <message>
        <source>must be manual, payout, payout_run, payout_returned or settlement</source>
        <translation>必须是 manual、payout、payout_run、payout_returned 或 settlement</translation>
    </message>
    <message>
        <source>Bank line %1 looks like a voucher that the book has. Match the two, or say what else it is.</source>
        <translation>银行流水 %1 疑似已有凭证。请将两者勾对，或指明如何入账。</translation>
    </message>
    <message>
        <source>bank line %1 of %2: %3</source>
        <translation>%2 的银行流水 %1：%3</translation>
    </message>
    <message>
        <source>Bank statement</source>
        <translation>银行对账单</translation>
    </message>
    <message>
        <source>%1 lines, %2 of them matched</source>
        <translation>流水 %1 笔，已勾对 %2 笔</translation>
    </message>
    <message>
        <source>Withdrawn; vouchers booked from it stay</source>
        <translation>撤回；已据此生成的凭证保留</translation>
    </message>
    <message>
        <source>Payee&apos;s name</source>
        <translation>收款户名</translation>
    </message>
    <message>
        <source>Paying account</source>
        <translation>付款账户</translation>
    </message>
    <message>
        <source>Account number</source>
        <translation>银行账号</translation>
    </message>
    <message>
        <source>%1, but another number</source>
        <translation>%1（尾号相同，账号不同）</translation>
    </message>
    <message>
        <source>Bank code</source>
        <translation>开户行代码</translation>
    </message>
    <message>
        <source>Settlement period</source>
        <translation>结算周期</translation>
    </message>
    <message>
        <source>Smallest payout</source>
        <translation>起结金额</translation>
    </message>
    <message>
        <source>Reserve kept</source>
        <translation>留存金额</translation>
    </message>
    <message>
        <source>%1: always %2</source>
        <translation>%1：固定为 %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Type of file</source>
        <translation>文件类型</translation>
    </message>
    <message>
        <source>Column %1</source>
        <translation>第 %1 列</translation>
    </message>
    <message>
        <source>Payouts</source>
        <translation>提现</translation>
    </message>
    <message>
        <source>Balance of %1, less other runs</source>
        <translation>%1 账面余额（已扣除其他批次）</translation>
    </message>
    <message>
        <source>Payees set in the last %1 days</source>
        <translation>近 %1 天内变更的收款账户</translation>
    </message>
    <message>
        <source>New payee of %1</source>
        <translation>%1 的新收款账户</translation>
    </message>
    <message>
        <source>%1 to %2, set on %3</source>
        <translation>%1 付至 %2，设置于 %3</translation>
    </message>
    <message>
        <source>Payouts left out</source>
        <translation>未纳入的提现</translation>
    </message>
    <message>
        <source>Left out: %1, %2</source>
        <translation>未纳入：%1，%2</translation>
    </message>
    <message>
        <source>%1 payouts</source>
        <translation>%1 笔提现</translation>
    </message>
    <message>
        <source>The %1 largest payouts</source>
        <translation>金额最大的 %1 笔提现</translation>
    </message>
    <message>
        <source>The bank&apos;s date</source>
        <translation>银行日期</translation>
    </message>
    <message>
        <source>The bank&apos;s reference</source>
        <translation>银行流水号</translation>
    </message>
    <message>
        <source>No payout of run %1 waits for a result.</source>
        <translation>批次 %1 没有待回盘的提现。</translation>
    </message>
    <message>
        <source>%1 payouts of run %2</source>
        <translation>批次 %2 的 %1 笔提现</translation>
    </message>
    <message>
        <source>Payout runs and schedules</source>
        <translation>付款批次和定期结算</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>The first statement opens on %1 with %2, and the book with %3. Enter the account&apos;s opening balance, or bring the statements from before.</source>
        <translation>第一份对账单在 %1 的期初余额为 %2，账面为 %3。请录入该账户的期初余额，或导入更早的对账单。</translation>
    </message>
    <message>
        <source>Between %1 and %2 the bank&apos;s balance changes by %3 that no statement lists. Bring the statement of those days.</source>
        <translation>%1 至 %2 之间，银行余额有 %3 的变动不在任何对账单中。请导入这段时间的对账单。</translation>
    </message>
    <message>
        <source>No statement covers the days between %1 and %2.</source>
        <translation>%1 至 %2 之间没有对账单。</translation>
    </message>
    <message>
        <source>No statement of this account reaches back to this day.</source>
        <translation>该账户没有这一天或更早的对账单。</translation>
    </message>
    <message>
        <source>No statement has balances, so this is the book&apos;s opening balance with the bank&apos;s lines since.</source>
        <translation>对账单均未提供余额，此数按账面期初余额加其后的银行流水推算。</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>其余 %1 笔</translation>
    </message>
    <message>
        <source>Page %1 of %2</source>
        <translation>第 %1 页 共 %2 页</translation>
    </message>
    <message>
        <source>Give the run&apos;s id as the search.</source>
        <translation>请以批次号作为查询条件。</translation>
    </message>
    <message>
        <source>There is no bank line %1.</source>
        <translation>银行流水 %1 不存在。</translation>
    </message>
    <message>
        <source>%1 is no bank account: that is one of the platform&apos;s assets, other than a channel&apos;s.</source>
        <translation>%1 不是银行账户：银行账户须为平台的资产类账户，且不是渠道账户。</translation>
    </message>
    <message>
        <source>There is no bank statement %1.</source>
        <translation>银行对账单 %1 不存在。</translation>
    </message>
    <message>
        <source>Shares in transit</source>
        <translation>分账过渡户</translation>
    </message>
    <message>
        <source>a camt.053 statement</source>
        <translation>camt.053 对账单</translation>
    </message>
    <message>
        <source>The last statement ends on %1.</source>
        <translation>最近一份对账单截至 %1。</translation>
    </message>
    <message>
        <source>Lines not matched: %1.</source>
        <translation>未勾对流水 %1 笔。</translation>
    </message>
    <message>
        <source>Bank accounts not reconciled</source>
        <translation>未对平的银行账户</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>The book</source>
        <translation>企业账面</translation>
    </message>
    <message>
        <source>The bank</source>
        <translation>银行对账单</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参考号</translation>
    </message>
    <message>
        <source>Memo</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Bank reconciliation</source>
        <translation>银行存款余额调节表</translation>
    </message>
    <message>
        <source>Bank account: %1</source>
        <translation>银行账户：%1</translation>
    </message>
    <message>
        <source>The type of file is vouchers, stock, stock-count, opening-balances, bill or bank-statement, not %1.</source>
        <translation>文件类型应为 vouchers、stock、stock-count、opening-balances、bill 或 bank-statement，而不是 %1。</translation>
    </message>
    <message>
        <source>The day that the bank booked it.</source>
        <translation>银行的记账日期。</translation>
    </message>
    <message>
        <source>Money in is positive, and money out negative.</source>
        <translation>收入为正数，支出为负数。</translation>
    </message>
    <message>
        <source>The reference of a payout, run or settlement.</source>
        <translation>提现、付款批次或结算的参考号。</translation>
    </message>
    <message>
        <source>Who paid, or was paid.</source>
        <translation>付款方或收款方。</translation>
    </message>
    <message>
        <source>The account&apos;s balance after it.</source>
        <translation>这笔流水之后的账户余额。</translation>
    </message>
    <message>
        <source>%1, among merchants&apos; own accounts</source>
        <translation>%1（商户自有账户之间）</translation>
    </message>
    <message>
        <source>Payouts are not paused.</source>
        <translation>付款并未暂停。</translation>
    </message>
    <message>
        <source>Payouts and runs that the bank has debited, and that are not booked</source>
        <translation>银行已扣款但尚未入账的提现和批次</translation>
    </message>
    <message>
        <source>leaves money in the account for shares, which must end at zero</source>
        <translation>使分账过渡户留有余额，而该账户必须为零</translation>
    </message>
    <message>
        <source>fee_fixed</source>
        <translation>每笔固定手续费（分）</translation>
    </message>
    <message>
        <source>may_split</source>
        <translation>允许分账</translation>
    </message>
    <message>
        <source>delay_days</source>
        <translation>入账冻结天数</translation>
    </message>
    <message>
        <source>channels</source>
        <translation>可用渠道</translation>
    </message>
    <message>
        <source>channel_state</source>
        <translation>渠道状态</translation>
    </message>
    <message>
        <source>A fee&apos;s fixed part is from 0 to %1.</source>
        <translation>固定手续费须在 0 到 %1 之间。</translation>
    </message>
    <message>
        <source>To put a channel back on the usual fee, give the channel and no fee.</source>
        <translation>要让渠道恢复通用费率，请指定渠道，且不要填写费率。</translation>
    </message>
    <message>
        <source>Give the rate of the fee at channel %1.</source>
        <translation>请填写渠道 %1 的费率。</translation>
    </message>
    <message>
        <source>A delay is from 0 to %1 days.</source>
        <translation>冻结天数须在 0 到 %1 天之间。</translation>
    </message>
    <message>
        <source>A refund&apos;s reference</source>
        <translation>退款工单号</translation>
    </message>
    <message>
        <source>Voucher %1 is not an order.</source>
        <translation>凭证 %1 不是订单。</translation>
    </message>
    <message>
        <source>The usual fee, %1</source>
        <translation>通用费率，%1</translation>
    </message>
    <message>
        <source>Fee at %1</source>
        <translation>%1 渠道费率</translation>
    </message>
    <message>
        <source>May give shares</source>
        <translation>允许分账</translation>
    </message>
    <message>
        <source>Days that receipts are held</source>
        <translation>入账冻结天数</translation>
    </message>
    <message>
        <source>Channels that may pay</source>
        <translation>可用渠道</translation>
    </message>
    <message>
        <source>A signed checkpoint is the JSON that GET /v1/checkpoint gave, unchanged.</source>
        <translation>已签名的检查点应是 GET /v1/checkpoint 返回的 JSON，不得改动。</translation>
    </message>
    <message>
        <source>The checkpoint at seq %1 is of another book.</source>
        <translation>序号 %1 的检查点属于另一个账簿。</translation>
    </message>
    <message>
        <source>The checkpoint at seq %1 does not match its signature: it was changed, or not signed by the key %2.</source>
        <translation>序号 %1 的检查点与其签名不符：它已被改动，或不是由密钥 %2 签署的。</translation>
    </message>
    <message>
        <source>Read-only API key</source>
        <translation>只读 API 密钥</translation>
    </message>
    <message>
        <source>Read-only API key %1…</source>
        <translation>只读 API 密钥 %1…</translation>
    </message>
    <message>
        <source>It names %1, whose run is paid from %2. Is this that account&apos;s statement?</source>
        <translation>此流水指向%1，但其付款批次由 %2 支付。这是否是该账户的对账单？</translation>
    </message>
    <message>
        <source>A debit on the bank&apos;s statement names payout %1, so it may have been paid. Match that line first.</source>
        <translation>银行对账单上有一笔支出指向提现 %1，可能已经支付。请先勾对该流水。</translation>
    </message>
    <message>
        <source>What it was about had changed, and a new proposal took its place.</source>
        <translation>所涉事项已变更，已由新的申请取代。</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>From accounts: %1.</source>
        <translation>账户抵扣：%1。</translation>
    </message>
    <message>
        <source>Taken again from: %1.</source>
        <translation>重新扣回：%1。</translation>
    </message>
    <message>
        <source>Back to accounts: %1.</source>
        <translation>退回账户：%1。</translation>
    </message>
    <message>
        <source>Shares: %1.</source>
        <translation>分账：%1。</translation>
    </message>
    <message>
        <source>Given back to: %1.</source>
        <translation>退还给：%1。</translation>
    </message>
    <message>
        <source>Borne by: %1.</source>
        <translation>分账方承担：%1。</translation>
    </message>
    <message>
        <source>order %1 of %2</source>
        <translation>%2 的订单 %1</translation>
    </message>
    <message>
        <source>Its part of a chargeback of %1.</source>
        <translation>分摊 %1 的拒付。</translation>
    </message>
    <message>
        <source>Its part of a refund of %1.</source>
        <translation>分摊 %1 的退款。</translation>
    </message>
    <message>
        <source>It gets back what it bore of %1.</source>
        <translation>收回此前就 %1 分摊的款项。</translation>
    </message>
    <message>
        <source>Its share of %1.</source>
        <translation>来自 %1 的分账。</translation>
    </message>
    <message>
        <source>Through the provider: %1.</source>
        <translation>经支付渠道：%1。</translation>
    </message>
    <message>
        <source>Once it is paid, the money is held until delivery is confirmed.</source>
        <translation>支付后款项冻结，至确认收货时解冻。</translation>
    </message>
    <message>
        <source>%1 is held until %2.</source>
        <translation>%1 冻结至 %2。</translation>
    </message>
    <message>
        <source>The money stays held until %1.</source>
        <translation>款项继续冻结至 %1。</translation>
    </message>
    <message>
        <source>%1 is held again.</source>
        <translation>%1 重新冻结。</translation>
    </message>
    <message>
        <source>%1 is now free.</source>
        <translation>%1 已解冻。</translation>
    </message>
    <message>
        <source>%1 came from held money.</source>
        <translation>%1 从冻结款中扣除。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>业务类型</translation>
    </message>
    <message>
        <source>Gross amount</source>
        <translation>交易金额</translation>
    </message>
    <message>
        <source>Shares</source>
        <translation>分账</translation>
    </message>
    <message>
        <source>Fees</source>
        <translation>手续费</translation>
    </message>
    <message>
        <source>Net change</source>
        <translation>净额</translation>
    </message>
    <message>
        <source>Change in held</source>
        <translation>冻结金额变动</translation>
    </message>
    <message>
        <source>Payments include shares of %1, and refunds include shares returned of %2. A minus sign marks what left your accounts.</source>
        <translation>收款中含分账 %1，退款中含分账退回 %2。负数表示从贵单位账户转出。</translation>
    </message>
    <message>
        <source>Of the closing balance, %1 is still held and cannot be paid out yet.</source>
        <translation>期末余额中有 %1 仍在冻结，暂不可提现。</translation>
    </message>
    <message>
        <source>There are too many vouchers to list here. Ask us for a shorter period, or for a file.</source>
        <translation>本期凭证过多，未逐笔列示。如需明细，请缩短期间或向本公司索取电子文件。</translation>
    </message>
    <message>
        <source>A statement&apos;s lines are one merchant&apos;s: give its code.</source>
        <translation>对账明细只能按单个商户查询，请指定商户代码。</translation>
    </message>
    <message>
        <source>Only shares pass through that account.</source>
        <translation>该账户仅用于分账过渡。</translation>
    </message>
    <message>
        <source>Matched before</source>
        <translation>曾经勾对</translation>
    </message>
    <message>
        <source>The match was undone, and its vouchers stay in the book</source>
        <translation>勾对已撤销，相关凭证仍在账上</translation>
    </message>
    <message>
        <source>What matching found</source>
        <translation>自动勾对的提示</translation>
    </message>
    <message>
        <source>Order no.</source>
        <translation>订单号</translation>
    </message>
    <message>
        <source>The provider&apos;s download address is not a plain web address.</source>
        <translation>支付机构给出的下载地址不是普通的网址。</translation>
    </message>
    <message>
        <source>Fetch bills</source>
        <translation>自动获取账单</translation>
    </message>
    <message>
        <source>Daily, with the statement of funds</source>
        <translation>每天，含资金账单</translation>
    </message>
    <message>
        <source>Daily, without the statement of funds</source>
        <translation>每天，不含资金账单</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>The proxy answered %1.</source>
        <translation>代理服务器的应答为 %1。</translation>
    </message>
    <message>
        <source>The secure connection failed (%1).</source>
        <comment>SSL handshake failed: </comment>
        <translation>无法建立安全连接（%1）。</translation>
    </message>
    <message>
        <source>The header %1 holds a control character, so no call was made.</source>
        <translation>请求头 %1 含有控制字符，因此未发起调用。</translation>
    </message>
    <message>
        <source>The answer is not HTTP (%1).</source>
        <translation>应答不符合 HTTP 格式（%1）。</translation>
    </message>
    <message>
        <source>The other app ids must be at most %1 ids with commas between, or none.</source>
        <translation>其他应用 ID 最多 %1 个，用逗号分隔；要清空请填 none。</translation>
    </message>
    <message>
        <source>Other app IDs</source>
        <translation>其他应用 ID</translation>
    </message>
    <message>
        <source>With commas between, or none</source>
        <translation>用逗号分隔；要清空请填 none</translation>
    </message>
    <message>
        <source>must be one of this channel&apos;s app ids</source>
        <translation>必须是该渠道的应用 ID 之一</translation>
    </message>
    <message>
        <source>A channel of type %1 has no method %2. Use %3.</source>
        <translation>%1类型的渠道不支持支付方式 %2，请使用 %3。</translation>
    </message>
    <message>
        <source>is needed for the method %1 at this channel</source>
        <translation>在该渠道使用支付方式 %1 时必须填写</translation>
    </message>
    <message>
        <source>can name another app only for a mini-program at Alipay</source>
        <translation>在支付宝仅小程序支付可以指定其他应用</translation>
    </message>
    <message>
        <source>Tries are of one order: give its merchant and its order number.</source>
        <translation>支付尝试属于某一笔订单：请指定商户和订单号。</translation>
    </message>
    <message>
        <source>must be %1</source>
        <translation>必须是 %1</translation>
    </message>
    <message>
        <source>must be the buyer&apos;s IP address, such as 203.0.113.7</source>
        <translation>必须是买家的 IP 地址，例如 203.0.113.7</translation>
    </message>
    <message>
        <source>must be such as https://example.com/path</source>
        <translation>必须形如 https://example.com/path</translation>
    </message>
    <message>
        <source>Order %1 has had %2 tries, which is the most. Close it, and open another.</source>
        <translation>订单 %1 已发起 %2 次支付，达到上限。请关闭后重新下单。</translation>
    </message>
    <message>
        <source>or one after it is wrong in the search index; `counterfoil summarise --afresh` mends that</source>
        <translation>或其后的某张凭证在搜索索引中有误；运行 `counterfoil summarise --afresh` 即可修复</translation>
    </message>
    <message>
        <source>This channel has no provider that the server could ask.</source>
        <translation>此渠道没有可供服务器查询的支付机构。</translation>
    </message>
    <message>
        <source>The certificate expired on %1. %2</source>
        <translation>证书已于 %1 过期。%2</translation>
    </message>
    <message>
        <source>The certificate expires on %1. %2</source>
        <translation>证书将于 %1 到期。%2</translation>
    </message>
    <message>
        <source>The certificate is in force until %1.</source>
        <translation>证书有效期至 %1。</translation>
    </message>
    <message>
        <source>The provider cannot be reached at the channel&apos;s address. %1</source>
        <translation>无法通过渠道地址连接支付机构。%1</translation>
    </message>
    <message>
        <source>The provider&apos;s answer does not give its time.</source>
        <translation>支付机构的应答中没有时间。</translation>
    </message>
    <message>
        <source>This server&apos;s clock agrees with the provider&apos;s.</source>
        <translation>本服务器的时钟与支付机构一致。</translation>
    </message>
    <message>
        <source>This server&apos;s clock is %1 seconds ahead of the provider&apos;s. Set it right.</source>
        <translation>本服务器的时钟比支付机构快 %1 秒，请校准。</translation>
    </message>
    <message>
        <source>This server&apos;s clock is %1 seconds behind the provider&apos;s. Set it right.</source>
        <translation>本服务器的时钟比支付机构慢 %1 秒，请校准。</translation>
    </message>
    <message>
        <source>The provider answers.</source>
        <translation>支付机构有应答。</translation>
    </message>
    <message>
        <source>What answers at the channel&apos;s address, with the status %1, is not the provider&apos;s API.</source>
        <translation>渠道地址返回了状态码 %1，但应答的不是支付机构的接口。</translation>
    </message>
    <message>
        <source>Get a new one from the provider&apos;s console, and give it to the channel with its private key.</source>
        <translation>请到支付机构的商户平台申请新证书，并连同私钥一起更新到渠道。</translation>
    </message>
    <message>
        <source>Renew it in Alipay&apos;s console. The channel fetches the new one once Alipay signs with it.</source>
        <translation>请在支付宝开放平台更新证书。支付宝改用新证书签名后，渠道会自动获取。</translation>
    </message>
    <message>
        <source>Download all three certificates again from Alipay&apos;s console.</source>
        <translation>请从支付宝开放平台重新下载全部三份证书。</translation>
    </message>
    <message>
        <source>The certificate %1 does not lead to the channel&apos;s root certificate.</source>
        <translation>证书 %1 的证书链无法追溯到渠道的根证书。</translation>
    </message>
    <message>
        <source>The provider accepts our signature.</source>
        <translation>支付机构已接受我方签名。</translation>
    </message>
    <message>
        <source>The private key is not the one whose public half Alipay has for this app. %1</source>
        <translation>私钥与该应用在支付宝登记的应用公钥不配对。%1</translation>
    </message>
    <message>
        <source>Alipay refuses this server&apos;s time. Set its clock right. %1</source>
        <translation>支付宝不接受本服务器的时间，请校准时钟。%1</translation>
    </message>
    <message>
        <source>This app is in certificate mode. Give the channel its three certificates. %1</source>
        <translation>该应用使用证书模式，请为渠道提供三份证书。%1</translation>
    </message>
    <message>
        <source>Alipay does not take the app certificate. Give the present one from its console. %1</source>
        <translation>支付宝不接受该应用公钥证书，请改用开放平台上现行的证书。%1</translation>
    </message>
    <message>
        <source>Alipay does not know this root certificate. Download it again. %1</source>
        <translation>支付宝无法识别该根证书，请重新下载。%1</translation>
    </message>
    <message>
        <source>The merchant has not signed for this product, or may not use it now. %1</source>
        <translation>商户尚未签约该产品，或目前无权使用。%1</translation>
    </message>
    <message>
        <source>The provider cannot serve calls just now. Check again later. %1</source>
        <translation>支付机构暂时无法处理请求，请稍后再检查。%1</translation>
    </message>
    <message>
        <source>The provider does not accept the channel&apos;s app id or seller id. %1</source>
        <translation>支付机构不接受渠道的应用 ID 或商户号。%1</translation>
    </message>
    <message>
        <source>The provider did not sign this answer.</source>
        <translation>支付机构未对这次应答签名。</translation>
    </message>
    <message>
        <source>The provider&apos;s key verifies its answer.</source>
        <translation>支付机构的应答已通过其公钥验签。</translation>
    </message>
    <message>
        <source>The certificate that Alipay signs with could not be fetched. %1</source>
        <translation>未能获取支付宝签名所用的证书。%1</translation>
    </message>
    <message>
        <source>The provider&apos;s key does not verify its answer. Download it again from the provider&apos;s console.</source>
        <translation>支付机构的应答未能通过其公钥验签，请从商户平台重新下载公钥。</translation>
    </message>
    <message>
        <source>Alipay&apos;s certificate does not lead to the root certificate, so its successor could not be trusted. Download all three again.</source>
        <translation>支付宝公钥证书无法追溯到根证书，今后换发的证书将不被信任。请重新下载全部三份证书。</translation>
    </message>
    <message>
        <source>%1 has not been signed for. %2</source>
        <translation>%1尚未签约。%2</translation>
    </message>
    <message>
        <source>%1 is signed for.</source>
        <translation>%1已签约。</translation>
    </message>
    <message>
        <source>%1 could not be tried. %2</source>
        <translation>未能测试%1。%2</translation>
    </message>
    <message>
        <source>Only Alipay has an app certificate and a root certificate.</source>
        <translation>只有支付宝渠道才有应用公钥证书和根证书。</translation>
    </message>
    <message>
        <source>all three certificates or none: the app&apos;s, the root&apos;s, and Alipay&apos;s as the provider&apos;s key</source>
        <translation>三份证书齐全或都不提供：应用公钥证书、根证书，以及作为支付机构公钥的支付宝公钥证书</translation>
    </message>
    <message>
        <source>the private key that belongs to its app certificate</source>
        <translation>与应用公钥证书配对的私钥</translation>
    </message>
    <message>
        <source>alipayRootCert.crt as its root certificate</source>
        <translation>以 alipayRootCert.crt 作为根证书</translation>
    </message>
    <message>
        <source>App certificate</source>
        <translation>应用公钥证书</translation>
    </message>
    <message>
        <source>Root certificate</source>
        <translation>根证书</translation>
    </message>
    <message>
        <source>The channel&apos;s APIv3 key is not the one that is set in WeChat Pay&apos;s console.</source>
        <translation>渠道的 APIv3 密钥与微信支付商户平台上设置的不一致。</translation>
    </message>
    <message>
        <source>A running server fetches its successor as soon as WeChat Pay issues one.</source>
        <translation>微信支付签发新证书后，运行中的服务器会自动获取。</translation>
    </message>
    <message>
        <source>must list 1 to %1 certificates</source>
        <translation>须列出 1 至 %1 份证书</translation>
    </message>
    <message>
        <source>The private key does not belong to the merchant certificate. Give the apiclient_key.pem and apiclient_cert.pem that came together.</source>
        <translation>私钥与商户证书不配对。请提供同一批生成的 apiclient_key.pem 和 apiclient_cert.pem。</translation>
    </message>
    <message>
        <source>WeChat Pay refuses every call while the clock is this far out.</source>
        <translation>时钟偏差这么大时，微信支付会拒绝所有请求。</translation>
    </message>
    <message>
        <source>WeChat Pay does not take the certificate with the serial number %1 from merchant %2. It has been replaced, or is another merchant&apos;s. %3</source>
        <translation>微信支付不接受商户 %2 使用序列号为 %1 的证书：该证书已被更换，或属于其他商户。%3</translation>
    </message>
    <message>
        <source>WeChat Pay refuses our signature, so the private key or the serial number %1 is wrong. With the merchant certificate, a check can tell which. %2</source>
        <translation>微信支付拒绝了我方签名，私钥或序列号 %1 有误。提供商户证书后，检查即可分辨是哪一项。%2</translation>
    </message>
    <message>
        <source>With a public key, only a payment&apos;s callback tries the APIv3 key.</source>
        <translation>公钥模式下，只有支付回调才能验证 APIv3 密钥。</translation>
    </message>
    <message>
        <source>The channel has no key of the provider&apos;s.</source>
        <translation>渠道没有支付机构的公钥。</translation>
    </message>
    <message>
        <source>WeChat Pay signs with the key %1, which this channel does not have.</source>
        <translation>微信支付使用公钥 %1 签名，但此渠道没有该公钥。</translation>
    </message>
    <message>
        <source>The APIv3 key decrypts the platform certificates.</source>
        <translation>APIv3 密钥可以解密平台证书。</translation>
    </message>
    <message>
        <source>No platform certificate could be fetched. A merchant that has none needs WeChat Pay&apos;s public key. %1</source>
        <translation>未能获取平台证书。没有平台证书的商户须使用微信支付公钥。%1</translation>
    </message>
    <message>
        <source>Native payment</source>
        <translation>Native 支付</translation>
    </message>
    <message>
        <source>H5 payment</source>
        <translation>H5 支付</translation>
    </message>
    <message>
        <source>App payment</source>
        <translation>App 支付</translation>
    </message>
    <message>
        <source>%1 is refused, since the app id is not bound to this merchant.</source>
        <translation>%1被拒绝：应用 ID 未与该商户号绑定。</translation>
    </message>
    <message>
        <source>A channel of type %1 has no merchant certificate. Alipay&apos;s is the app certificate.</source>
        <translation>%1类型的渠道没有商户证书。支付宝使用的是应用公钥证书。</translation>
    </message>
    <message>
        <source>This is not a certificate, in PEM or bare base64.</source>
        <translation>这不是 PEM 或纯 base64 格式的证书。</translation>
    </message>
    <message>
        <source>Certificate %1 in this file is damaged.</source>
        <translation>文件中的第 %1 份证书已损坏。</translation>
    </message>
    <message>
        <source>(server)</source>
        <translation>（服务器）</translation>
    </message>
    <message>
        <source>WeChat Pay&apos;s answer has no SHA-1 digest of the file.</source>
        <translation>微信支付的应答中没有文件的 SHA-1 摘要。</translation>
    </message>
    <message>
        <source>The channel %1 has no provider to fetch bills from.</source>
        <translation>渠道 %1 没有可获取账单的支付机构。</translation>
    </message>
    <message>
        <source>The provider sent a bill with no row of %1.</source>
        <translation>支付机构发来的账单中没有 %1 的记录。</translation>
    </message>
    <message>
        <source>The provider says that nothing moved, but the book has movements.</source>
        <translation>支付机构称当天没有交易，但账上有记录。</translation>
    </message>
    <message>
        <source>%1 has not ended at the provider, so it has no bill.</source>
        <translation>在支付机构，%1 尚未结束，因此没有账单。</translation>
    </message>
    <message>
        <source>Only %1 of the withdrawal %2 is not settled yet.</source>
        <translation>提现 %2 只剩 %1 尚未结算。</translation>
    </message>
    <message>
        <source>Alipay&apos;s statement of funds</source>
        <translation>支付宝账务明细</translation>
    </message>
    <message>
        <source>A statement of funds may have %1 rows at most.</source>
        <translation>资金账单最多只能有 %1 行。</translation>
    </message>
    <message>
        <source>the row is not of %1, which is the day that was asked for</source>
        <translation>该行不属于所请求的日期 %1</translation>
    </message>
    <message>
        <source>A statement of funds may cover %1 days at most.</source>
        <translation>一份资金账单最多只能涵盖 %1 天。</translation>
    </message>
    <message>
        <source>A day may have %1 withdrawals and other types of movement at most.</source>
        <translation>一天的提现笔数与其他变动类型合计最多为 %1。</translation>
    </message>
    <message>
        <source>the running balance does not hold: %1 and %2 do not make %3</source>
        <translation>账户结余不连续：%1 加 %2 不等于 %3</translation>
    </message>
    <message>
        <source>The file does not have the digest that the provider signed, so it was not used.</source>
        <translation>文件摘要与支付机构签名的摘要不符，未予采用。</translation>
    </message>
    <message>
        <source>is neither 收入 nor 支出</source>
        <translation>既不是“收入”也不是“支出”</translation>
    </message>
    <message>
        <source>WeChat Pay&apos;s statement of funds</source>
        <translation>微信支付资金账单</translation>
    </message>
    <message>
        <source>Nothing is fetched while refunds and webhooks are paused.</source>
        <translation>退款和通知暂停期间，不会自动获取账单。</translation>
    </message>
    <message>
        <source>No server has asked for it yet.</source>
        <translation>还没有服务器请求过。</translation>
    </message>
    <message>
        <source>(provider)</source>
        <translation>（支付机构）</translation>
    </message>
    <message>
        <source>The provider does not have it ready yet.</source>
        <translation>支付机构尚未生成。</translation>
    </message>
    <message>
        <source>The download was answered with %1.</source>
        <translation>下载请求的应答为 %1。</translation>
    </message>
    <message>
        <source>The journal lacks a voucher after seq %1. Verify the book.</source>
        <translation>序时账在序号 %1 之后缺少凭证，请校验账簿。</translation>
    </message>
    <message>
        <source>The book has been upgraded. Upgrade this server too.</source>
        <translation>账簿已升级，请同时升级本服务器。</translation>
    </message>
    <message>
        <source>The disk of %1 does not answer.</source>
        <translation>%1 所在的磁盘没有响应。</translation>
    </message>
    <message>
        <source>No disk is mounted at %1. Mount it, or create %2 to keep the archive without it.</source>
        <translation>%1 上没有挂载磁盘。请挂载该磁盘；若不再使用它，请创建 %2 以继续归档。</translation>
    </message>
    <message>
        <source>Something else has changed %1.</source>
        <translation>%1 已被其他程序改动。</translation>
    </message>
</context>
<context>
    <name>Problem</name>
    <message>
        <source>The account is frozen. An approver can unfreeze it.</source>
        <translation>账户已冻结，须由审核员解冻。</translation>
    </message>
    <message>
        <source>That name is taken. Choose another.</source>
        <translation>该名称已被使用，请换一个。</translation>
    </message>
    <message>
        <source>A voucher has been posted under that number.</source>
        <translation>该单号已经记账。</translation>
    </message>
    <message>
        <source>That voucher has been reversed already.</source>
        <translation>该凭证已经冲销，不能再次冲销。</translation>
    </message>
    <message>
        <source>An amount or balance would be too large.</source>
        <translation>金额或余额将超出上限。</translation>
    </message>
    <message>
        <source>The server&apos;s answer could not be read. Check the address, and that the desk and the server are of one version.</source>
        <translation>无法识别服务器的应答。请检查服务器地址，并确认客户端与服务器版本一致。</translation>
    </message>
    <message>
        <source>Another voucher of its batch was refused, so none was posted.</source>
        <translation>同批次的其他凭证被拒绝，整批均未记账。</translation>
    </message>
    <message>
        <source>An account is in another currency than the voucher.</source>
        <translation>账户币种与凭证币种不一致。</translation>
    </message>
    <message>
        <source>The server cannot be reached. Check the network, then try again.</source>
        <translation>无法连接服务器。请检查网络后重试。</translation>
    </message>
    <message>
        <source>That is more than the original voucher has left to give back.</source>
        <translation>超过了原单可退的金额或数量。</translation>
    </message>
    <message>
        <source>You are not allowed to do this.</source>
        <translation>您无权执行此操作。</translation>
    </message>
    <message>
        <source>This form has been sent and acted on already. Close it and look at the list.</source>
        <translation>该表单已提交并处理过。请关闭后在列表中查看。</translation>
    </message>
    <message>
        <source>The request&apos;s headers are too large.</source>
        <translation>请求头过大。</translation>
    </message>
    <message>
        <source>The hold has been captured, released or has expired.</source>
        <translation>该笔冻结已扣款、已解冻或已过期。</translation>
    </message>
    <message>
        <source>An account does not have enough money.</source>
        <translation>账户余额不足。</translation>
    </message>
    <message>
        <source>There is not enough stock.</source>
        <translation>库存不足。</translation>
    </message>
    <message>
        <source>The server had a fault. Try again; if it lasts, tell whoever runs the server.</source>
        <translation>服务器出现故障。请重试；如仍未恢复，请联系运维人员。</translation>
    </message>
    <message>
        <source>That cannot be accepted as it is.</source>
        <translation>填写的内容有误，无法受理。</translation>
    </message>
    <message>
        <source>This is the only active admin. Make another one first.</source>
        <translation>这是唯一在用的管理员，请先另设一名管理员。</translation>
    </message>
    <message>
        <source>The merchant is frozen. An approver can unfreeze it.</source>
        <translation>商户已冻结，须由审核员解冻。</translation>
    </message>
    <message>
        <source>The server does not support this. Check that the desk and the server are of one version.</source>
        <translation>服务器不支持此请求。请确认客户端与服务器版本一致。</translation>
    </message>
    <message>
        <source>It was not found. Check the spelling.</source>
        <translation>未找到，请检查输入是否有误。</translation>
    </message>
    <message>
        <source>That number has been used with other content.</source>
        <translation>该单号已用于其他内容。</translation>
    </message>
    <message>
        <source>The order is no longer open.</source>
        <translation>订单已不是待支付状态。</translation>
    </message>
    <message>
        <source>There have been too many tries. Wait a little, then try again.</source>
        <translation>操作过于频繁，请稍后再试。</translation>
    </message>
    <message>
        <source>That date is not in an open period. Use a later one.</source>
        <translation>该日期不在未结账期间内，请改用之后的日期。</translation>
    </message>
    <message>
        <source>The payment provider will not do this.</source>
        <translation>支付机构拒绝办理此项业务。</translation>
    </message>
    <message>
        <source>The payment provider did not answer. Try again later.</source>
        <translation>支付渠道未响应，请稍后再试。</translation>
    </message>
    <message>
        <source>The request took too long to arrive. Try again.</source>
        <translation>请求超时，请重试。</translation>
    </message>
    <message>
        <source>That is larger than the server takes.</source>
        <translation>内容超过了服务器允许的大小。</translation>
    </message>
    <message>
        <source>Your session has ended. Sign in, then try again.</source>
        <translation>登录已失效，请重新登录后再试。</translation>
    </message>
    <message>
        <source>The server is busy or its database is down. Try again in a moment.</source>
        <translation>服务器繁忙或数据库不可用，请稍后再试。</translation>
    </message>
    <message>
        <source>Debits and credits are not equal.</source>
        <translation>借贷不平衡。</translation>
    </message>
    <message>
        <source>There is no such account. Check its name, and whose it is.</source>
        <translation>账户不存在，请核对账户名称及归属。</translation>
    </message>
    <message>
        <source>There is no such payment channel.</source>
        <translation>支付渠道不存在。</translation>
    </message>
    <message>
        <source>There is no such item.</source>
        <translation>商品不存在。</translation>
    </message>
    <message>
        <source>The voucher that it refers to was not found, or is not of the right kind.</source>
        <translation>原单不存在，或其类型不支持此操作。</translation>
    </message>
    <message>
        <source>The request arrived compressed, which the server does not take.</source>
        <translation>请求经过了压缩，服务器不接受压缩的请求。</translation>
    </message>
    <message>
        <source>A secure connection could not be made, so nothing was sent. Check the address and the CA file.</source>
        <translation>无法建立安全连接，未发送任何内容。请检查服务器地址和 CA 证书文件。</translation>
    </message>
    <message>
        <source>The item was no longer at the version that was expected.</source>
        <translation>商品的库存版本已经变化。</translation>
    </message>
    <message>
        <source>That number has been voided, and can never be posted.</source>
        <translation>该单号已作废，不能再记账。</translation>
    </message>
    <message>
        <source>That cannot be done in its present state. Someone may have dealt with it meanwhile.</source>
        <translation>当前状态下不能执行此操作，可能已被他人处理。</translation>
    </message>
    <message>
        <source>There is no such merchant.</source>
        <translation>没有该商户。</translation>
    </message>
    <message>
        <source>This has been proposed already.</source>
        <translation>此事项已提交过申请。</translation>
    </message>
    <message>
        <source>This proposal is out of date.</source>
        <translation>此申请已过时。</translation>
    </message>
    <message>
        <source>You made this, or it is about you, so someone else must decide on it.</source>
        <translation>此申请由您提交或涉及您本人，须由他人审核。</translation>
    </message>
    <message>
        <source>That channel is disabled, or may not pay this merchant&apos;s orders.</source>
        <translation>该渠道已停用，或不能用于支付此商户的订单。</translation>
    </message>
    <message>
        <source>This channel&apos;s provider has no such way to pay.</source>
        <translation>该渠道的支付机构不提供这种支付方式。</translation>
    </message>
    <message>
        <source>This order has had all its tries. Close it, and open another.</source>
        <translation>该订单的支付尝试次数已用完。请关闭后重新下单。</translation>
    </message>
</context>
<context>
    <name>Word</name>
    <message>
        <source>Account frozen</source>
        <translation>账户已冻结</translation>
    </message>
    <message>
        <source>Exists already</source>
        <translation>已存在</translation>
    </message>
    <message>
        <source>Posted already</source>
        <translation>已记账</translation>
    </message>
    <message>
        <source>Reversed already</source>
        <translation>已被冲销</translation>
    </message>
    <message>
        <source>Amount too large</source>
        <translation>金额超限</translation>
    </message>
    <message>
        <source>Unreadable answer</source>
        <translation>应答无法识别</translation>
    </message>
    <message>
        <source>Batch aborted</source>
        <translation>整批未记账</translation>
    </message>
    <message>
        <source>Wrong currency</source>
        <translation>币种不符</translation>
    </message>
    <message>
        <source>No connection</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>More than the original</source>
        <translation>超过原单</translation>
    </message>
    <message>
        <source>Not allowed</source>
        <translation>无权操作</translation>
    </message>
    <message>
        <source>Form sent already</source>
        <translation>表单已提交</translation>
    </message>
    <message>
        <source>Headers too large</source>
        <translation>请求头过大</translation>
    </message>
    <message>
        <source>Hold ended</source>
        <translation>冻结已结束</translation>
    </message>
    <message>
        <source>Not enough money</source>
        <translation>余额不足</translation>
    </message>
    <message>
        <source>Not enough stock</source>
        <translation>库存不足</translation>
    </message>
    <message>
        <source>Server fault</source>
        <translation>服务器故障</translation>
    </message>
    <message>
        <source>Not valid</source>
        <translation>内容有误</translation>
    </message>
    <message>
        <source>Last admin</source>
        <translation>唯一的管理员</translation>
    </message>
    <message>
        <source>Merchant frozen</source>
        <translation>商户已冻结</translation>
    </message>
    <message>
        <source>Not supported</source>
        <translation>不支持的请求</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>Number reused</source>
        <translation>单号重复使用</translation>
    </message>
    <message>
        <source>Order not open</source>
        <translation>订单状态不符</translation>
    </message>
    <message>
        <source>Too many requests</source>
        <translation>请求过于频繁</translation>
    </message>
    <message>
        <source>Period closed</source>
        <translation>期间已结账</translation>
    </message>
    <message>
        <source>Refused by the provider</source>
        <translation>被支付机构拒绝</translation>
    </message>
    <message>
        <source>Provider unavailable</source>
        <translation>渠道不可用</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>请求超时</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>内容过大</translation>
    </message>
    <message>
        <source>Not signed in</source>
        <translation>未登录</translation>
    </message>
    <message>
        <source>Server busy</source>
        <translation>服务暂不可用</translation>
    </message>
    <message>
        <source>Unbalanced</source>
        <translation>借贷不平</translation>
    </message>
    <message>
        <source>No such account</source>
        <translation>账户不存在</translation>
    </message>
    <message>
        <source>No such channel</source>
        <translation>渠道不存在</translation>
    </message>
    <message>
        <source>No such item</source>
        <translation>商品不存在</translation>
    </message>
    <message>
        <source>No such original</source>
        <translation>原单不存在</translation>
    </message>
    <message>
        <source>Compressed request</source>
        <translation>请求被压缩</translation>
    </message>
    <message>
        <source>Server not trusted</source>
        <translation>服务器不可信</translation>
    </message>
    <message>
        <source>Version moved</source>
        <translation>版本已变化</translation>
    </message>
    <message>
        <source>Number voided</source>
        <translation>单号已作废</translation>
    </message>
    <message>
        <source>Wrong state</source>
        <translation>状态不符</translation>
    </message>
    <message>
        <source>Stock adjustment</source>
        <translation>库存调整</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>冻结扣款</translation>
    </message>
    <message>
        <source>Provider&apos;s fees</source>
        <translation>渠道手续费</translation>
    </message>
    <message>
        <source>Chargeback</source>
        <translation>拒付</translation>
    </message>
    <message>
        <source>Chargeback won</source>
        <translation>拒付申诉成功</translation>
    </message>
    <message>
        <source>Order closed</source>
        <translation>关闭订单</translation>
    </message>
    <message>
        <source>Correction</source>
        <translation>冲销（财务发起）</translation>
    </message>
    <message>
        <source>Deduction</source>
        <translation>扣减库存</translation>
    </message>
    <message>
        <source>Expiry</source>
        <translation>到期失效</translation>
    </message>
    <message>
        <source>Hold</source>
        <translation>预冻结</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手工凭证</translation>
    </message>
    <message>
        <source>Provider&apos;s notice</source>
        <translation>渠道通知</translation>
    </message>
    <message>
        <source>Opening balance</source>
        <translation>期初余额</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>下单</translation>
    </message>
    <message>
        <source>Payment</source>
        <translation>收款</translation>
    </message>
    <message>
        <source>Payment failed</source>
        <translation>支付失败</translation>
    </message>
    <message>
        <source>Payout</source>
        <translation>提现申请</translation>
    </message>
    <message>
        <source>Payout failed</source>
        <translation>提现失败</translation>
    </message>
    <message>
        <source>Payout paid</source>
        <translation>提现到账</translation>
    </message>
    <message>
        <source>Period close</source>
        <translation>期末结账</translation>
    </message>
    <message>
        <source>Refund</source>
        <translation>退款</translation>
    </message>
    <message>
        <source>Refund sent to our bank</source>
        <translation>退款退至平台银行账户</translation>
    </message>
    <message>
        <source>Refund failed</source>
        <translation>退款失败</translation>
    </message>
    <message>
        <source>Refund made at the provider</source>
        <translation>渠道端退款</translation>
    </message>
    <message>
        <source>Refund confirmed</source>
        <translation>退款到账</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>解除冻结</translation>
    </message>
    <message>
        <source>Exception resolved</source>
        <translation>异常处理</translation>
    </message>
    <message>
        <source>Restock</source>
        <translation>入库</translation>
    </message>
    <message>
        <source>Reversal</source>
        <translation>冲销</translation>
    </message>
    <message>
        <source>Restore from a backup</source>
        <translation>从备份恢复</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置变更</translation>
    </message>
    <message>
        <source>Settlement</source>
        <translation>结算到账</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>转账</translation>
    </message>
    <message>
        <source>Void</source>
        <translation>作废</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>已核销</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Amount differs</source>
        <translation>金额不符</translation>
    </message>
    <message>
        <source>Booked</source>
        <translation>已补记</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Captured</source>
        <translation>已扣款</translation>
    </message>
    <message>
        <source>Cleared</source>
        <translation>已自动核销</translation>
    </message>
    <message>
        <source>Closed</source>
        <translation>已关闭</translation>
    </message>
    <message>
        <source>Conflict</source>
        <translation>内容冲突</translation>
    </message>
    <message>
        <source>Unpaid</source>
        <translation>待支付</translation>
    </message>
    <message>
        <source>Current</source>
        <translation>本期</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>已停用</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Frozen</source>
        <translation>已冻结</translation>
    </message>
    <message>
        <source>On hold</source>
        <translation>挂起</translation>
    </message>
    <message>
        <source>In suspense</source>
        <translation>已挂账</translation>
    </message>
    <message>
        <source>Not in the bill</source>
        <translation>短款（账单未列）</translation>
    </message>
    <message>
        <source>Not in the book</source>
        <translation>长款（账上未记）</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>待处理</translation>
    </message>
    <message>
        <source>Paid</source>
        <translation>已支付</translation>
    </message>
    <message>
        <source>Paid out</source>
        <translation>已付款</translation>
    </message>
    <message>
        <source>Pending</source>
        <translation>待处理</translation>
    </message>
    <message>
        <source>Posted</source>
        <translation>已记账</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Refunded</source>
        <translation>已退款</translation>
    </message>
    <message>
        <source>Refunding</source>
        <translation>退款中</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>已驳回</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>已解冻</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重复提交</translation>
    </message>
    <message>
        <source>Requested</source>
        <translation>待付款</translation>
    </message>
    <message>
        <source>Resolved</source>
        <translation>已处理</translation>
    </message>
    <message>
        <source>Reversed</source>
        <translation>已冲销</translation>
    </message>
    <message>
        <source>In doubt</source>
        <translation>结果不明</translation>
    </message>
    <message>
        <source>Revoked</source>
        <translation>已吊销</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已中止</translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>To be posted</source>
        <translation>将入账</translation>
    </message>
    <message>
        <source>To be refused</source>
        <translation>将被拒绝</translation>
    </message>
    <message>
        <source>There already</source>
        <translation>已入账过</translation>
    </message>
    <message>
        <source>Nothing to post</source>
        <translation>无需记账</translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation>未提交</translation>
    </message>
    <message>
        <source>Withdrawn</source>
        <translation>已撤回</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>To approve</source>
        <translation>待审核</translation>
    </message>
    <message>
        <source>Stock received</source>
        <translation>入库</translation>
    </message>
    <message>
        <source>Month closed</source>
        <translation>已结账</translation>
    </message>
    <message>
        <source>Not closed</source>
        <translation>未结账</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>冻结中</translation>
    </message>
    <message>
        <source>Applied to its order</source>
        <translation>转入订单</translation>
    </message>
    <message>
        <source>Stock count</source>
        <translation>库存盘点</translation>
    </message>
    <message>
        <source>Entered by staff</source>
        <translation>手工录入</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>Company</source>
        <translation>公司</translation>
    </message>
    <message>
        <source>Ledger code</source>
        <translation>科目代码</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Charged back</source>
        <translation>已被拒付</translation>
    </message>
    <message>
        <source>Chargeback won for another amount</source>
        <translation>拒付申诉成功但金额不符</translation>
    </message>
    <message>
        <source>Chargeback won but never opened</source>
        <translation>拒付申诉成功但无拒付记录</translation>
    </message>
    <message>
        <source>Could not be booked</source>
        <translation>无法入账</translation>
    </message>
    <message>
        <source>Failure after a confirmed refund</source>
        <translation>退款成功后又通知失败</translation>
    </message>
    <message>
        <source>Paid after closing</source>
        <translation>关单后支付</translation>
    </message>
    <message>
        <source>Meant for another seller</source>
        <translation>收款方不符</translation>
    </message>
    <message>
        <source>Refunded after a failure</source>
        <translation>退款失败后又通知成功</translation>
    </message>
    <message>
        <source>Refund of another amount</source>
        <translation>退款金额不符</translation>
    </message>
    <message>
        <source>More refunded than was paid</source>
        <translation>退款超过实付金额</translation>
    </message>
    <message>
        <source>Refund stuck</source>
        <translation>退款异常</translation>
    </message>
    <message>
        <source>Result reversed</source>
        <translation>结果已冲销</translation>
    </message>
    <message>
        <source>Paid twice</source>
        <translation>重复支付</translation>
    </message>
    <message>
        <source>Number of another trade</source>
        <translation>单号属于另一笔交易</translation>
    </message>
    <message>
        <source>One trade on two channels</source>
        <translation>同一交易出现在两个渠道</translation>
    </message>
    <message>
        <source>Chargeback of no known payment</source>
        <translation>拒付找不到对应收款</translation>
    </message>
    <message>
        <source>No such order</source>
        <translation>订单不存在</translation>
    </message>
    <message>
        <source>No such refund</source>
        <translation>退款单不存在</translation>
    </message>
    <message>
        <source>Wrong amount</source>
        <translation>支付金额不符</translation>
    </message>
    <message>
        <source>Admin</source>
        <translation>管理员</translation>
    </message>
    <message>
        <source>Alipay</source>
        <translation>支付宝</translation>
    </message>
    <message>
        <source>Approver</source>
        <translation>审核员</translation>
    </message>
    <message>
        <source>Asset</source>
        <translation>资产</translation>
    </message>
    <message>
        <source>Auditor</source>
        <translation>审计员</translation>
    </message>
    <message>
        <source>Clerk</source>
        <translation>制单员</translation>
    </message>
    <message>
        <source>Equity</source>
        <translation>权益</translation>
    </message>
    <message>
        <source>Expense</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Another provider</source>
        <translation>其他渠道</translation>
    </message>
    <message>
        <source>Income</source>
        <translation>收入</translation>
    </message>
    <message>
        <source>Liability</source>
        <translation>负债</translation>
    </message>
    <message>
        <source>Merchant</source>
        <translation>商户</translation>
    </message>
    <message>
        <source>Platform</source>
        <translation>平台</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Viewer</source>
        <translation>查询员</translation>
    </message>
    <message>
        <source>WeChat Pay</source>
        <translation>微信支付</translation>
    </message>
    <message>
        <source>About</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>ends at seq %1, hash %2</source>
        <translation>截至序号 %1，哈希 %2</translation>
    </message>
    <message>
        <source>%1 · times in %2</source>
        <translation>%1 · 时区 %2</translation>
    </message>
    <message>
        <source>%1 rows · Page %2 of %2</source>
        <translation>共 %1 行 · 第 %2 页，共 %2 页</translation>
    </message>
    <message>
        <source>Page %1</source>
        <translation>第 %1 页</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报表</translation>
    </message>
    <message>
        <source>Total %1</source>
        <translation>合计 %1</translation>
    </message>
    <message>
        <source>Total %1, %2</source>
        <translation>%1合计（%2）</translation>
    </message>
    <message>
        <source>Times are in %1</source>
        <translation>时区 %1</translation>
    </message>
    <message>
        <source>CSV</source>
        <translation>CSV</translation>
    </message>
    <message>
        <source>hledger journal</source>
        <translation>hledger 日记账</translation>
    </message>
    <message>
        <source>JSON Lines</source>
        <translation>JSON Lines</translation>
    </message>
    <message>
        <source>PDF</source>
        <translation>PDF</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel 工作簿</translation>
    </message>
    <message>
        <source>Account statement</source>
        <translation>账户明细账</translation>
    </message>
    <message>
        <source>Accounts</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>Duplicate attempts</source>
        <translation>重复请求</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>审计</translation>
    </message>
    <message>
        <source>Bills</source>
        <translation>渠道账单</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>支付渠道</translation>
    </message>
    <message>
        <source>Daily volume</source>
        <translation>每日发生额</translation>
    </message>
    <message>
        <source>Deliveries</source>
        <translation>推送记录</translation>
    </message>
    <message>
        <source>Delivery log</source>
        <translation>推送日志</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>对账差异</translation>
    </message>
    <message>
        <source>Manual vouchers</source>
        <translation>手工凭证</translation>
    </message>
    <message>
        <source>Exceptions</source>
        <translation>异常款项</translation>
    </message>
    <message>
        <source>General-ledger vouchers</source>
        <translation>总账汇总凭证</translation>
    </message>
    <message>
        <source>Refused rows</source>
        <translation>导入失败行</translation>
    </message>
    <message>
        <source>Imports</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Journal</source>
        <translation>序时账</translation>
    </message>
    <message>
        <source>API keys</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Merchant statement</source>
        <translation>商户对账单</translation>
    </message>
    <message>
        <source>Merchants</source>
        <translation>商户</translation>
    </message>
    <message>
        <source>Opening balances</source>
        <translation>期初余额</translation>
    </message>
    <message>
        <source>Order timeline</source>
        <translation>订单时间线</translation>
    </message>
    <message>
        <source>Orders</source>
        <translation>订单</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Payouts</source>
        <translation>提现</translation>
    </message>
    <message>
        <source>Periods</source>
        <translation>会计期间</translation>
    </message>
    <message>
        <source>Platform accounts</source>
        <translation>平台账户</translation>
    </message>
    <message>
        <source>Refunds</source>
        <translation>退款</translation>
    </message>
    <message>
        <source>Reports</source>
        <translation>报表</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>登录会话</translation>
    </message>
    <message>
        <source>Staff log</source>
        <translation>操作日志</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>Stock movements</source>
        <translation>库存流水</translation>
    </message>
    <message>
        <source>Trial balance</source>
        <translation>科目余额表</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Vouchers</source>
        <translation>凭证</translation>
    </message>
    <message>
        <source>Addresses</source>
        <translation>推送地址</translation>
    </message>
    <message>
        <source>Account opened</source>
        <translation>开立账户</translation>
    </message>
    <message>
        <source>Account changed</source>
        <translation>修改账户</translation>
    </message>
    <message>
        <source>Bill reconciled</source>
        <translation>完成对账</translation>
    </message>
    <message>
        <source>Bill withdrawn</source>
        <translation>撤回渠道账单</translation>
    </message>
    <message>
        <source>Fees approved</source>
        <translation>审核手续费</translation>
    </message>
    <message>
        <source>Channel added</source>
        <translation>新增渠道</translation>
    </message>
    <message>
        <source>Channel changed</source>
        <translation>修改渠道</translation>
    </message>
    <message>
        <source>Settlement booked</source>
        <translation>结算已入账</translation>
    </message>
    <message>
        <source>Difference accepted</source>
        <translation>差异核销</translation>
    </message>
    <message>
        <source>Difference booked</source>
        <translation>补记差异</translation>
    </message>
    <message>
        <source>Difference cleared</source>
        <translation>差异自动核销</translation>
    </message>
    <message>
        <source>Draft made</source>
        <translation>制单</translation>
    </message>
    <message>
        <source>Draft approved</source>
        <translation>审核通过</translation>
    </message>
    <message>
        <source>Draft rejected</source>
        <translation>审核驳回</translation>
    </message>
    <message>
        <source>Draft withdrawn</source>
        <translation>撤回待审核凭证</translation>
    </message>
    <message>
        <source>Exception credited</source>
        <translation>挂账转入账户</translation>
    </message>
    <message>
        <source>Exception dealt with</source>
        <translation>异常标记为已处理</translation>
    </message>
    <message>
        <source>Exception refunded</source>
        <translation>挂账退回买家</translation>
    </message>
    <message>
        <source>Backup started</source>
        <translation>开始备份</translation>
    </message>
    <message>
        <source>Book&apos;s key replaced</source>
        <translation>账簿密钥已更换</translation>
    </message>
    <message>
        <source>Book restored</source>
        <translation>账簿已恢复</translation>
    </message>
    <message>
        <source>Export started</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Fee changed</source>
        <translation>修改费率</translation>
    </message>
    <message>
        <source>Import approved</source>
        <translation>审核导入</translation>
    </message>
    <message>
        <source>Import stopped</source>
        <translation>停止导入</translation>
    </message>
    <message>
        <source>Import started</source>
        <translation>开始导入</translation>
    </message>
    <message>
        <source>Key issued</source>
        <translation>签发密钥</translation>
    </message>
    <message>
        <source>Key revoked</source>
        <translation>吊销密钥</translation>
    </message>
    <message>
        <source>Merchant added</source>
        <translation>新增商户</translation>
    </message>
    <message>
        <source>Name changed</source>
        <translation>名称已修改</translation>
    </message>
    <message>
        <source>Outgoing messages paused</source>
        <translation>暂停对外发送</translation>
    </message>
    <message>
        <source>Outgoing messages resumed</source>
        <translation>恢复对外发送</translation>
    </message>
    <message>
        <source>Audit pack started</source>
        <translation>生成审计包</translation>
    </message>
    <message>
        <source>Password changed</source>
        <translation>修改密码</translation>
    </message>
    <message>
        <source>Password reset</source>
        <translation>重置密码</translation>
    </message>
    <message>
        <source>Month close started</source>
        <translation>开始结账</translation>
    </message>
    <message>
        <source>Reconciliation started</source>
        <translation>开始对账</translation>
    </message>
    <message>
        <source>Marked as refunded</source>
        <translation>确认已退款</translation>
    </message>
    <message>
        <source>Refund tried again</source>
        <translation>重试退款</translation>
    </message>
    <message>
        <source>Role changed</source>
        <translation>变更角色</translation>
    </message>
    <message>
        <source>Session ended</source>
        <translation>强制退出</translation>
    </message>
    <message>
        <source>Sign-in failed</source>
        <translation>登录失败</translation>
    </message>
    <message>
        <source>Signed in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Signed out</source>
        <translation>退出登录</translation>
    </message>
    <message>
        <source>Stock adjusted</source>
        <translation>调整库存</translation>
    </message>
    <message>
        <source>Unfrozen</source>
        <translation>已解冻</translation>
    </message>
    <message>
        <source>Voucher reversed</source>
        <translation>冲销凭证</translation>
    </message>
    <message>
        <source>User added</source>
        <translation>新增用户</translation>
    </message>
    <message>
        <source>User disabled</source>
        <translation>停用用户</translation>
    </message>
    <message>
        <source>User enabled</source>
        <translation>启用用户</translation>
    </message>
    <message>
        <source>Verification started</source>
        <translation>开始校验</translation>
    </message>
    <message>
        <source>Webhook delivered again</source>
        <translation>重新推送</translation>
    </message>
    <message>
        <source>Webhook removed</source>
        <translation>删除推送地址</translation>
    </message>
    <message>
        <source>Webhook set</source>
        <translation>设置推送地址</translation>
    </message>
    <message>
        <source>Password set with a one-time code</source>
        <translation>已凭一次性设置码设置密码</translation>
    </message>
    <message>
        <source>Second factor added</source>
        <translation>已开启两步验证</translation>
    </message>
    <message>
        <source>Second factor removed</source>
        <translation>已解除两步验证</translation>
    </message>
    <message>
        <source>Wrong code at sign-in</source>
        <translation>登录时动态验证码有误</translation>
    </message>
    <message>
        <source>Second factor made compulsory</source>
        <translation>已要求全员两步验证</translation>
    </message>
    <message>
        <source>Second factor made optional</source>
        <translation>已取消全员两步验证</translation>
    </message>
    <message>
        <source>Password alone</source>
        <translation>仅密码</translation>
    </message>
    <message>
        <source>Password and app</source>
        <translation>密码和验证器</translation>
    </message>
    <message>
        <source>One-time code, not yet used</source>
        <translation>待凭设置码设置密码</translation>
    </message>
    <message>
        <source>Code expired; needs a reset</source>
        <translation>设置码已过期，需重置</translation>
    </message>
    <message>
        <source>Template saved</source>
        <translation>保存模板</translation>
    </message>
    <message>
        <source>Template deleted</source>
        <translation>删除模板</translation>
    </message>
    <message>
        <source>No such merchant</source>
        <translation>商户不存在</translation>
    </message>
    <message>
        <source>Delivery confirmed</source>
        <translation>确认收货</translation>
    </message>
    <message>
        <source>Held money freed</source>
        <translation>货款解冻</translation>
    </message>
    <message>
        <source>Share of an order</source>
        <translation>订单分账</translation>
    </message>
    <message>
        <source>Share restored</source>
        <translation>分账恢复</translation>
    </message>
    <message>
        <source>Share returned</source>
        <translation>分账退回</translation>
    </message>
    <message>
        <source>Funding is gone</source>
        <translation>抵扣资金不足</translation>
    </message>
    <message>
        <source>Channel not allowed</source>
        <translation>渠道不可用</translation>
    </message>
    <message>
        <source>Conflict, not yet seen</source>
        <translation>内容冲突（未查看）</translation>
    </message>
    <message>
        <source>Conflict marked as seen</source>
        <translation>冲突标记为已查看</translation>
    </message>
    <message>
        <source>Backdated</source>
        <translation>倒签日期</translation>
    </message>
    <message>
        <source>Unusually large</source>
        <translation>异常大额</translation>
    </message>
    <message>
        <source>No second person</source>
        <translation>未经另一人审核</translation>
    </message>
    <message>
        <source>By the operator alone</source>
        <translation>运维人员单独办理</translation>
    </message>
    <message>
        <source>Subtotal</source>
        <translation>小计</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Audit sample</source>
        <translation>审计抽样</translation>
    </message>
    <message>
        <source>Vouchers that deserve a look</source>
        <translation>需关注凭证</translation>
    </message>
    <message>
        <source>Printing started</source>
        <translation>开始打印</translation>
    </message>
    <message>
        <source>Proposed already</source>
        <translation>已有申请</translation>
    </message>
    <message>
        <source>Changed since</source>
        <translation>内容已变动</translation>
    </message>
    <message>
        <source>Own proposal</source>
        <translation>本人的申请</translation>
    </message>
    <message>
        <source>Bank lines</source>
        <translation>银行流水</translation>
    </message>
    <message>
        <source>Bank statements</source>
        <translation>银行对账单</translation>
    </message>
    <message>
        <source>Bank reconciliation</source>
        <translation>银行存款余额调节表</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>资金覆盖表</translation>
    </message>
    <message>
        <source>Fee income</source>
        <translation>手续费收入</translation>
    </message>
    <message>
        <source>Ageing</source>
        <translation>账龄分析</translation>
    </message>
    <message>
        <source>Matched</source>
        <translation>已勾对</translation>
    </message>
    <message>
        <source>Unmatched</source>
        <translation>未勾对</translation>
    </message>
    <message>
        <source>Proven, not yet booked</source>
        <translation>已核实，待入账</translation>
    </message>
    <message>
        <source>ISO 20022 camt.053</source>
        <translation>ISO 20022 camt.053 报文</translation>
    </message>
    <message>
        <source>Spreadsheet</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Existing voucher</source>
        <translation>已有凭证</translation>
    </message>
    <message>
        <source>Payout run</source>
        <translation>付款批次</translation>
    </message>
    <message>
        <source>Payout returned</source>
        <translation>提现退汇</translation>
    </message>
    <message>
        <source>The book</source>
        <translation>企业账面</translation>
    </message>
    <message>
        <source>The bank</source>
        <translation>银行对账单</translation>
    </message>
    <message>
        <source>Balance in the book</source>
        <translation>企业银行存款日记账余额</translation>
    </message>
    <message>
        <source>Add: received by the bank, not in the book</source>
        <translation>加：银行已收、企业未收</translation>
    </message>
    <message>
        <source>Less: paid by the bank, not in the book</source>
        <translation>减：银行已付、企业未付</translation>
    </message>
    <message>
        <source>Add: difference in the opening balance</source>
        <translation>加：期初余额差异</translation>
    </message>
    <message>
        <source>Add: lines missing between statements</source>
        <translation>加：对账单之间缺失的流水</translation>
    </message>
    <message>
        <source>Adjusted balance</source>
        <translation>调节后的存款余额</translation>
    </message>
    <message>
        <source>Balance on the bank&apos;s statement</source>
        <translation>银行对账单余额</translation>
    </message>
    <message>
        <source>Add: received in the book, not at the bank</source>
        <translation>加：企业已收、银行未收</translation>
    </message>
    <message>
        <source>Less: paid in the book, not at the bank</source>
        <translation>减：企业已付、银行未付</translation>
    </message>
    <message>
        <source>Unexplained difference</source>
        <translation>原因不明的差额</translation>
    </message>
    <message>
        <source>Held by the platform</source>
        <translation>平台持有</translation>
    </message>
    <message>
        <source>Owed by the platform</source>
        <translation>平台应付</translation>
    </message>
    <message>
        <source>Total held</source>
        <translation>持有合计</translation>
    </message>
    <message>
        <source>Total owed</source>
        <translation>应付合计</translation>
    </message>
    <message>
        <source>Owed to merchants</source>
        <translation>应付商户款</translation>
    </message>
    <message>
        <source>Owed by overdrawn merchants</source>
        <translation>商户透支欠款</translation>
    </message>
    <message>
        <source>Surplus</source>
        <translation>盈余</translation>
    </message>
    <message>
        <source>Shortfall</source>
        <translation>资金缺口</translation>
    </message>
    <message>
        <source>Bank line</source>
        <translation>银行流水</translation>
    </message>
    <message>
        <source>Book a bank statement</source>
        <translation>银行对账单入账</translation>
    </message>
    <message>
        <source>Book a bank line</source>
        <translation>银行流水入账</translation>
    </message>
    <message>
        <source>Withdraw a bank statement</source>
        <translation>撤回银行对账单</translation>
    </message>
    <message>
        <source>Bank statement imported</source>
        <translation>导入银行对账单</translation>
    </message>
    <message>
        <source>Bank statement withdrawn</source>
        <translation>银行对账单已撤回</translation>
    </message>
    <message>
        <source>Bank line booked</source>
        <translation>银行流水已入账</translation>
    </message>
    <message>
        <source>Bank line matched</source>
        <translation>银行流水已勾对</translation>
    </message>
    <message>
        <source>Bank match undone</source>
        <translation>取消银行勾对</translation>
    </message>
    <message>
        <source>Import of a bank statement started</source>
        <translation>开始导入银行对账单</translation>
    </message>
    <message>
        <source>Matching of a bank statement started</source>
        <translation>开始勾对银行对账单</translation>
    </message>
    <message>
        <source>Returned by the bank</source>
        <translation>银行退汇</translation>
    </message>
    <message>
        <source>Approved, file not saved</source>
        <translation>已审核，待导出</translation>
    </message>
    <message>
        <source>Approved</source>
        <translation>已审核</translation>
    </message>
    <message>
        <source>File saved</source>
        <translation>已导出</translation>
    </message>
    <message>
        <source>Resumed</source>
        <translation>已恢复</translation>
    </message>
    <message>
        <source>When the merchant asks</source>
        <translation>商户自行申请</translation>
    </message>
    <message>
        <source>Daily</source>
        <translation>每日</translation>
    </message>
    <message>
        <source>Weekly</source>
        <translation>每周</translation>
    </message>
    <message>
        <source>Monthly</source>
        <translation>每月</translation>
    </message>
    <message>
        <source>The bank&apos;s own sheet</source>
        <translation>银行模板</translation>
    </message>
    <message>
        <source>ISO 20022 (pain.001)</source>
        <translation>ISO 20022 报文（pain.001）</translation>
    </message>
    <message>
        <source>Payout reference</source>
        <translation>付款编号</translation>
    </message>
    <message>
        <source>Payee&apos;s name</source>
        <translation>收款户名</translation>
    </message>
    <message>
        <source>Payee&apos;s account</source>
        <translation>收款账号</translation>
    </message>
    <message>
        <source>Payee&apos;s bank</source>
        <translation>收款行代码</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>币种</translation>
    </message>
    <message>
        <source>Memo</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Line number</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Payer&apos;s name</source>
        <translation>付款户名</translation>
    </message>
    <message>
        <source>Payer&apos;s account</source>
        <translation>付款账号</translation>
    </message>
    <message>
        <source>Payer&apos;s bank</source>
        <translation>付款行代码</translation>
    </message>
    <message>
        <source>Fixed text</source>
        <translation>固定文字</translation>
    </message>
    <message>
        <source>No payee</source>
        <translation>无收款账户</translation>
    </message>
    <message>
        <source>Payee cannot be read</source>
        <translation>收款账号无法解密</translation>
    </message>
    <message>
        <source>Already on a statement</source>
        <translation>已见于银行对账单</translation>
    </message>
    <message>
        <source>Not chosen</source>
        <translation>未选入</translation>
    </message>
    <message>
        <source>Run is full</source>
        <translation>批次已满</translation>
    </message>
    <message>
        <source>Payout runs</source>
        <translation>付款批次</translation>
    </message>
    <message>
        <source>Payouts of a run</source>
        <translation>批次明细</translation>
    </message>
    <message>
        <source>Payees and schedules</source>
        <translation>收款账户与结算周期</translation>
    </message>
    <message>
        <source>Paying accounts</source>
        <translation>付款账户</translation>
    </message>
    <message>
        <source>Payee changed</source>
        <translation>变更收款账户</translation>
    </message>
    <message>
        <source>Payee removed</source>
        <translation>删除收款账户</translation>
    </message>
    <message>
        <source>Bank details changed</source>
        <translation>变更银行账户信息</translation>
    </message>
    <message>
        <source>Bank&apos;s sheet changed</source>
        <translation>变更银行模板</translation>
    </message>
    <message>
        <source>Schedule changed</source>
        <translation>变更结算周期</translation>
    </message>
    <message>
        <source>Run approved</source>
        <translation>审核付款批次</translation>
    </message>
    <message>
        <source>Run cancelled</source>
        <translation>撤销付款批次</translation>
    </message>
    <message>
        <source>Run&apos;s file saved</source>
        <translation>导出付款文件</translation>
    </message>
    <message>
        <source>Payouts resumed</source>
        <translation>恢复付款</translation>
    </message>
    <message>
        <source>Payee</source>
        <translation>收款账户</translation>
    </message>
    <message>
        <source>Bank details</source>
        <translation>银行账户信息</translation>
    </message>
    <message>
        <source>Bank&apos;s sheet</source>
        <translation>银行模板</translation>
    </message>
    <message>
        <source>Settlement period</source>
        <translation>结算周期</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>起结金额</translation>
    </message>
    <message>
        <source>Reserve</source>
        <translation>留存金额</translation>
    </message>
    <message>
        <source>Settlement schedule</source>
        <translation>结算周期</translation>
    </message>
    <message>
        <source>Run paid</source>
        <translation>批次付款成功</translation>
    </message>
    <message>
        <source>Run refused</source>
        <translation>批次付款失败</translation>
    </message>
    <message>
        <source>Resume payouts</source>
        <translation>恢复付款</translation>
    </message>
    <message>
        <source>Lapsed</source>
        <translation>已失效</translation>
    </message>
    <message>
        <source>With a secret to be shown</source>
        <translation>密钥待领取</translation>
    </message>
    <message>
        <source>Approvals</source>
        <translation>待审核</translation>
    </message>
    <message>
        <source>Proposal made</source>
        <translation>提交申请</translation>
    </message>
    <message>
        <source>Proposal approved</source>
        <translation>审核通过申请</translation>
    </message>
    <message>
        <source>Proposal rejected</source>
        <translation>驳回申请</translation>
    </message>
    <message>
        <source>Proposal withdrawn</source>
        <translation>撤回申请</translation>
    </message>
    <message>
        <source>Secret shown</source>
        <translation>领取密钥</translation>
    </message>
    <message>
        <source>Post a bill&apos;s fees</source>
        <translation>账单手续费入账</translation>
    </message>
    <message>
        <source>Withdraw a bill</source>
        <translation>撤回渠道账单</translation>
    </message>
    <message>
        <source>Change a channel</source>
        <translation>修改渠道</translation>
    </message>
    <message>
        <source>Accept a difference</source>
        <translation>差异核销</translation>
    </message>
    <message>
        <source>Book a difference</source>
        <translation>补记差异</translation>
    </message>
    <message>
        <source>Enable a user</source>
        <translation>启用用户</translation>
    </message>
    <message>
        <source>Credit from suspense</source>
        <translation>挂账转入账户</translation>
    </message>
    <message>
        <source>Dismiss an exception</source>
        <translation>异常标记为已处理</translation>
    </message>
    <message>
        <source>Refund from suspense</source>
        <translation>挂账退回买家</translation>
    </message>
    <message>
        <source>Change a fee</source>
        <translation>修改费率</translation>
    </message>
    <message>
        <source>Import a file</source>
        <translation>导入文件</translation>
    </message>
    <message>
        <source>Manual voucher</source>
        <translation>手工凭证</translation>
    </message>
    <message>
        <source>Open an account with an overdraft</source>
        <translation>开立可透支账户</translation>
    </message>
    <message>
        <source>Add a channel</source>
        <translation>新增渠道</translation>
    </message>
    <message>
        <source>Issue an API key</source>
        <translation>签发 API 密钥</translation>
    </message>
    <message>
        <source>Add a merchant</source>
        <translation>新增商户</translation>
    </message>
    <message>
        <source>Add a user</source>
        <translation>新增用户</translation>
    </message>
    <message>
        <source>Resume refunds and webhooks</source>
        <translation>恢复退款和通知推送</translation>
    </message>
    <message>
        <source>Raise an overdraft</source>
        <translation>提高透支额度</translation>
    </message>
    <message>
        <source>Reset a password</source>
        <translation>重置密码</translation>
    </message>
    <message>
        <source>Mark a refund as failed</source>
        <translation>登记退款失败</translation>
    </message>
    <message>
        <source>Mark a refund as made</source>
        <translation>登记退款成功</translation>
    </message>
    <message>
        <source>Change a role</source>
        <translation>变更角色</translation>
    </message>
    <message>
        <source>Lift a freeze</source>
        <translation>解冻</translation>
    </message>
    <message>
        <source>Set a webhook</source>
        <translation>设置推送地址</translation>
    </message>
    <message>
        <source>Bank statement</source>
        <translation>银行对账单</translation>
    </message>
    <message>
        <source>Plain bill</source>
        <translation>通用账单</translation>
    </message>
    <message>
        <source>All channels</source>
        <translation>全部渠道</translation>
    </message>
    <message>
        <source>The usual fee</source>
        <translation>通用费率</translation>
    </message>
    <message>
        <source>Fixed fee</source>
        <translation>每笔固定手续费</translation>
    </message>
    <message>
        <source>May give shares</source>
        <translation>允许分账</translation>
    </message>
    <message>
        <source>Days that receipts are held</source>
        <translation>入账冻结天数</translation>
    </message>
    <message>
        <source>Channel&apos;s state</source>
        <translation>渠道状态</translation>
    </message>
    <message>
        <source>Terms for orders changed</source>
        <translation>订单条款已修改</translation>
    </message>
    <message>
        <source>Channel disabled</source>
        <translation>渠道已停用</translation>
    </message>
    <message>
        <source>Channel enabled</source>
        <translation>渠道已启用</translation>
    </message>
    <message>
        <source>Order refunded by staff</source>
        <translation>平台发起订单退款</translation>
    </message>
    <message>
        <source>Change terms for orders</source>
        <translation>修改订单条款</translation>
    </message>
    <message>
        <source>Enable a channel</source>
        <translation>启用渠道</translation>
    </message>
    <message>
        <source>Refund an order</source>
        <translation>订单退款</translation>
    </message>
    <message>
        <source>Lines of a statement</source>
        <translation>商户对账明细</translation>
    </message>
    <message>
        <source>Full access</source>
        <translation>完全权限</translation>
    </message>
    <message>
        <source>Read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Method not offered</source>
        <translation>不支持该支付方式</translation>
    </message>
    <message>
        <source>Too many tries</source>
        <translation>支付尝试次数过多</translation>
    </message>
    <message>
        <source>Awaiting the buyer</source>
        <translation>待支付</translation>
    </message>
    <message>
        <source>Tries to pay an order</source>
        <translation>订单的支付尝试</translation>
    </message>
    <message>
        <source>In an app</source>
        <translation>App 支付</translation>
    </message>
    <message>
        <source>Phone browser</source>
        <translation>手机网页</translation>
    </message>
    <message>
        <source>Mini-program or official account</source>
        <translation>小程序或公众号</translation>
    </message>
    <message>
        <source>Computer browser</source>
        <translation>电脑网页</translation>
    </message>
    <message>
        <source>QR code</source>
        <translation>扫码支付</translation>
    </message>
    <message>
        <source>Provider&apos;s certificate fetched</source>
        <translation>已获取支付机构证书</translation>
    </message>
    <message>
        <source>In force</source>
        <translation>有效</translation>
    </message>
    <message>
        <source>Expiring soon</source>
        <translation>即将到期</translation>
    </message>
    <message>
        <source>Out of date</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>In order</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Not tested</source>
        <translation>未测试</translation>
    </message>
    <message>
        <source>Take note</source>
        <translation>注意</translation>
    </message>
    <message>
        <source>At fault</source>
        <translation>有误</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Our signature</source>
        <translation>我方签名</translation>
    </message>
    <message>
        <source>Our private key</source>
        <translation>商户私钥</translation>
    </message>
    <message>
        <source>Serial number</source>
        <translation>证书序列号</translation>
    </message>
    <message>
        <source>Account at the provider</source>
        <translation>商户账号</translation>
    </message>
    <message>
        <source>APIv3 key</source>
        <translation>APIv3 密钥</translation>
    </message>
    <message>
        <source>Provider&apos;s key</source>
        <translation>支付机构公钥</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>签约产品</translation>
    </message>
    <message>
        <source>Our certificate</source>
        <translation>我方证书</translation>
    </message>
    <message>
        <source>Provider&apos;s certificate</source>
        <translation>支付机构证书</translation>
    </message>
    <message>
        <source>Root certificate</source>
        <translation>根证书</translation>
    </message>
    <message>
        <source>Fetching</source>
        <translation>账单获取</translation>
    </message>
    <message>
        <source>Clearing proof</source>
        <translation>余额核对</translation>
    </message>
    <message>
        <source>Causes</source>
        <translation>差额原因</translation>
    </message>
    <message>
        <source>Withdrawals</source>
        <translation>渠道提现</translation>
    </message>
    <message>
        <source>Bill asked for</source>
        <translation>请求获取账单</translation>
    </message>
    <message>
        <source>Statement of funds brought</source>
        <translation>导入资金账单</translation>
    </message>
    <message>
        <source>Bill of trades</source>
        <translation>交易账单</translation>
    </message>
    <message>
        <source>Statement of funds</source>
        <translation>资金账单</translation>
    </message>
    <message>
        <source>Not fetched yet</source>
        <translation>尚未获取</translation>
    </message>
    <message>
        <source>Overdue</source>
        <translation>已逾期</translation>
    </message>
    <message>
        <source>Being fetched</source>
        <translation>正在获取</translation>
    </message>
    <message>
        <source>Fetched</source>
        <translation>已获取</translation>
    </message>
    <message>
        <source>Nothing moved</source>
        <translation>当天无变动</translation>
    </message>
    <message>
        <source>Brought by staff</source>
        <translation>已人工导入</translation>
    </message>
    <message>
        <source>To be booked</source>
        <translation>待入账</translation>
    </message>
    <message>
        <source>Settled</source>
        <translation>已结算</translation>
    </message>
    <message>
        <source>Balances agree</source>
        <translation>余额相符</translation>
    </message>
    <message>
        <source>Explained</source>
        <translation>差额已说明</translation>
    </message>
    <message>
        <source>Needs a voucher</source>
        <translation>需补记凭证</translation>
    </message>
    <message>
        <source>Unexplained</source>
        <translation>差额不明</translation>
    </message>
    <message>
        <source>Sent to the bank</source>
        <translation>已提现至银行</translation>
    </message>
    <message>
        <source>Trades that the book dates otherwise</source>
        <translation>交易记在其他日期</translation>
    </message>
    <message>
        <source>Fees that the book dates otherwise</source>
        <translation>手续费记在其他日期</translation>
    </message>
    <message>
        <source>Difference before the first statement</source>
        <translation>首份资金账单之前的差额</translation>
    </message>
    <message>
        <source>Other movement at the provider</source>
        <translation>支付机构的其他变动</translation>
    </message>
    <message>
        <source>Other voucher in the book</source>
        <translation>账上的其他凭证</translation>
    </message>
    <message>
        <source>Fees paid from another account</source>
        <translation>手续费从其他账户扣收</translation>
    </message>
    <message>
        <source>Statement and bill disagree</source>
        <translation>资金账单与交易账单不符</translation>
    </message>
    <message>
        <source>The day has no bill</source>
        <translation>当天缺交易账单</translation>
    </message>
    <message>
        <source>Days with no statement</source>
        <translation>缺资金账单的日期</translation>
    </message>
    <message>
        <source>Opens unlike the day before closed</source>
        <translation>期初与前一天期末不符</translation>
    </message>
    <message>
        <source>Booked the day before, in the book&apos;s zone</source>
        <translation>按账套时区记在前一天</translation>
    </message>
</context>
</TS>
