#!/usr/bin/env bash
# Runs a three-node MariaDB Galera cluster on one machine, for trials. Its account has no password.
set -euo pipefail

usage() {
  cat >&2 <<'END'
Usage: local-galera.sh start DIR [PORT]      make the cluster or start its dead nodes, and print the URL for --db
       local-galera.sh signal DIR NODE SIG   send a signal to node 1, 2 or 3
       local-galera.sh crash DIR             kill every node at once
       local-galera.sh stop DIR              the same, and give up the namespaces

For the fault harness, as root, in a network namespace and mounts that are thrown away afterwards:
       local-galera.sh start DIR apart       put each node in a network namespace, behind a bridge
       local-galera.sh isolate DIR NODE      cut the node, and the clients on its side, off from the rest
       local-galera.sh reconnect DIR         end that

Apart, clients on side S find node N at 10.77.S.N, and the nodes find it at 10.77.0.N.

It takes twelve ports from PORT [33061]. It needs the packages galera-4 and rsync, and on the PATH the scripts
wsrep_sst_rsync and wsrep_sst_common from the package mariadb-server.
END
  exit 2
}

fail() {
  echo "$1" >&2
  exit 1
}

(($# >= 2)) || usage
dir=$(realpath -m "$2")
provider=/usr/lib/galera/libgalera_smm.so
PATH=$PATH:/usr/sbin

# A node must not run as root: rsync would then receive a copy of the data as nobody, who may not write it.
as_owner=()
((EUID != 0)) || as_owner=(setpriv --reuid=nobody --regid=nogroup --clear-groups)

# A pid counts only while its process is this node, so a stale file never leads to a stranger.
pid_of() {
  local pid
  pid=$(cat "$dir/$1/pid" 2>/dev/null) && grep -qszxF -- "--defaults-file=$dir/$1/my.cnf" "/proc/$pid/cmdline" && echo "$pid"
}

ask() {
  mariadb --no-defaults --connect-timeout=2 --socket="$dir/$1/socket" --user=root -Nse "$2"
}

is_apart() {
  [[ -f $dir/1/network ]]
}

address_of() {
  if is_apart; then echo "10.77.0.$1"; else echo 127.0.0.1; fi
}

inside() {
  nsenter --net="$dir/$1/network" "${@:2}"
}

make_networks() {
  ip link add galera up type bridge
  for node in 1 2 3; do
    ip address add "10.77.$node.254/24" dev galera
    touch "$dir/$node/network"
    unshare --net="$dir/$node/network" true
    ip link add "node$node" up master galera type veth peer name wire netns "$dir/$node/network"
    for side in 0 1 2 3; do inside "$node" ip address add "10.77.$side.$node/24" dev wire; done
    inside "$node" ip link set wire up
    inside "$node" ip link set lo up
    # With this, a route that drops what goes to an address also drops what comes from it.
    inside "$node" sh -c 'echo 1 >/proc/sys/net/ipv4/conf/all/rp_filter'
  done
}

configure() {
  local node=$1 port=$(($2 + $1 - 1)) address listen=127.0.0.1
  address=$(address_of "$node")
  ! is_apart || listen=0.0.0.0
  "${as_owner[@]}" tee "$dir/$node/my.cnf" >/dev/null <<END
[mariadbd]
datadir=$dir/$node/data
tmpdir=$dir/$node
socket=$dir/$node/socket
bind_address=$listen
port=$port
skip_name_resolve
innodb_log_file_size=32M
innodb_flush_log_at_trx_commit=1
innodb_autoinc_lock_mode=2
binlog_format=ROW
wsrep_on=ON
wsrep_provider=$provider
wsrep_cluster_name=counterfoil-$2
wsrep_cluster_address=gcomm://$(address_of 1):$(($2 + 3)),$(address_of 2):$(($2 + 4)),$(address_of 3):$(($2 + 5))
wsrep_node_name=node$node
wsrep_node_address=$address:$((port + 3))
wsrep_provider_options="gmcast.listen_addr=tcp://$address:$((port + 3));ist.recv_addr=$address:$((port + 6));gcache.size=64M"
wsrep_sst_method=rsync
wsrep_sst_receive_address=$address:$((port + 9))
END
}

# Finds the last commit in a dead node's files, so that it needs only the later ones and not a whole copy.
# A node that has only just been killed may still hold its files, and any client's connection may have its port.
recovered_position() {
  local said
  for _ in {1..10}; do
    said=$("${as_owner[@]}" mariadbd --defaults-file="$dir/$1/my.cnf" --wsrep-recover --skip-networking 2>&1) || true
    sed -n 's/.*Recovered position: *//p' <<<"$said" | grep . && return
    sleep 0.5
  done
  fail "The files of node $1 show no position: $(tail -n 30 <<<"$said")"
}

launch() {
  local node=$1 enter=()
  ! is_apart || enter=(nsenter --net="$dir/$node/network")
  "${enter[@]}" "${as_owner[@]}" setsid mariadbd --defaults-file="$dir/$node/my.cnf" "${@:2}" </dev/null >>"$dir/$node/log" 2>&1 &
  echo $! >"$dir/$node/pid"
  until in_step "$node"; do
    kill -0 $! 2>/dev/null || fail "Node $node did not start: $(grep -m1 -B12 ERROR "$dir/$node/log")"
    sleep 0.2
  done
}

# A node that has just woken believes that it is in step, so it must also hear from the others.
in_step() {
  # Such a node has left the cluster for good, so waiting would never end.
  ! grep -qs 'Inconsistency detected' "$dir/$1/log" ||
    fail "Node $1 differs from the others: $(grep -m3 ERROR "$dir/$1/log")"
  [[ $(ask "$1" "SET wsrep_sync_wait = 1; BEGIN; SHOW STATUS LIKE 'wsrep_local_state_comment'" 2>/dev/null) == *Synced ]]
}

create() {
  [[ -f $provider ]] && command -v rsync wsrep_sst_rsync >/dev/null || usage
  [[ ! -e $dir || -z $(ls -A "$dir") ]] || fail "$dir is not empty."
  mkdir -p "$dir"/{1,2,3}
  ((EUID != 0)) || chown -R nobody:nogroup "$dir"
  if [[ $1 == apart ]]; then
    make_networks
    set -- 33061
    echo "mysql://counterfoil@10.77.1.1:33061,10.77.1.2:33062,10.77.1.3:33063/books?tls=off" >"$dir/url"
  else
    echo "mysql://counterfoil@127.0.0.1:$1,127.0.0.1:$(($1 + 1)),127.0.0.1:$(($1 + 2))/books" >"$dir/url"
  fi
  for node in 1 2 3; do configure "$node" "$1"; done
  chmod 700 "$dir"
  "${as_owner[@]}" mariadb-install-db --no-defaults --datadir="$dir/1/data" --innodb-log-file-size=32M \
    --auth-root-authentication-method=normal --skip-test-db --skip-name-resolve >"$dir/1/log"
  launch 1 --wsrep-new-cluster
  ask 1 "DROP USER IF EXISTS root@'127.0.0.1', root@'::1'; CREATE USER counterfoil; GRANT ALL ON books.* TO counterfoil"
  for node in 2 3; do
    "${as_owner[@]}" mkdir "$dir/$node/data"
    launch "$node"
  done
}

# After the crash of all nodes, as docs/cluster.md tells: only the one with the latest commit is sure to have them all.
bootstrap() {
  local node position positions=
  for node in 1 2 3; do
    position=$(recovered_position "$node")
    positions+="$node $position"$'\n'
  done
  echo "The nodes' positions: $positions" >&2
  read -r node position < <(sort -t: -k2,2nr <<<"$positions")
  sed -i 's/^safe_to_bootstrap: 0/safe_to_bootstrap: 1/' "$node/data/grastate.dat"
  launch "$node" --wsrep-new-cluster --wsrep-start-position="$position"
}

kill_all() {
  local node pid groups=()
  for node in 1 2 3; do
    # The node leads a process group, which holds any rsync that it started.
    if pid=$(pid_of "$node"); then groups+=("-$pid"); fi
  done
  ((${#groups[@]} == 0)) || kill -KILL -- "${groups[@]}"
  while any_runs; do sleep 0.1; done
}

any_runs() {
  { pid_of 1 || pid_of 2 || pid_of 3; } >/dev/null
}

case $1 in
  start)
    [[ -f $dir/url ]] || create "${3-33061}"
    cd "$dir"
    any_runs || bootstrap
    for node in 1 2 3; do
      pid_of "$node" >/dev/null || launch "$node" --wsrep-start-position="$(recovered_position "$node")"
    done
    until in_step 1 && in_step 2 && in_step 3; do sleep 0.2; done
    cat url
    ;;
  signal)
    (($# == 4)) || usage
    pid=$(pid_of "$3") || fail "Node $3 is not running: $(tail -n 5 "$dir/$3/log")"
    kill -s "$4" "$pid"
    ;;
  isolate)
    (($# == 3)) && is_apart || usage
    for other in 1 2 3; do
      ((other != $3)) || continue
      inside "$3" ip route add blackhole "10.77.0.$other"
      inside "$3" ip route add blackhole "10.77.$other.254"
      inside "$other" ip route add blackhole "10.77.$3.254"
    done
    ;;
  reconnect)
    for node in 1 2 3; do inside "$node" ip route flush type blackhole; done
    ;;
  crash) kill_all ;;
  stop)
    kill_all
    ! is_apart || umount "$dir"/[123]/network
    ;;
  *) usage ;;
esac
