# Each recipe names its tools to scripts/with, which installs those that are missing.
# docs/development.md describes the targets.

WITH := scripts/with
TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
WASM_SOURCES := Cargo.toml Cargo.lock .cargo/config.toml $(shell find src -name '*.rs' ! -path 'src/cli/*')
MODULES := patchfind patchfind_web patchfind_rare patchfind_jp2 patchfind_jxl
WASM := $(foreach module,$(MODULES),www/wasm/$(module)_bg.wasm)
FOR_WASM := --locked --no-default-features

.PHONY: demo test test-rust test-wasm test-reference test-browser test-install binaries \
	lint lint-rust lint-js lint-scripts format wasm package screenshot bench fuzz
# Cargo already uses every core, and two recipes must not install the same tool at once.
.NOTPARALLEL:

demo:
	$(WITH) rust -- cargo run --locked --release -- demo $(if $(PORT),--port $(PORT))

test: test-rust test-wasm test-reference test-browser
ifeq ($(PATCHFIND_DATA),)
	@echo "SKIPPED: the checks on corel1k, vistex640, formats and awkward. Set PATCHFIND_DATA to run them."
endif

test-rust:
	$(WITH) rust -- cargo test --locked $(if $(PATCHFIND_DATA),-- --include-ignored)

test-wasm:
	$(WITH) wasm-pack chromedriver -- \
		wasm-pack test --headless --chrome --mode no-install -- $(FOR_WASM) \
		--features jpeg,web-formats,jpeg-2000 --test wasm --test pictures

test-reference: binaries
	$(WITH) rust python -- pytest -rs tests/reference

test-browser: binaries package
	PATCHFIND="$(TARGET)/debug/patchfind" $(WITH) node chromium firefox webkit -- \
		node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.js

screenshot: binaries
	PATCHFIND="$(TARGET)/debug/patchfind" $(WITH) node chromium -- node scripts/screenshot.js

bench: export PATCHFIND := $(TARGET)/release/patchfind
bench: export PATCHFIND_BENCH ?= $(TARGET)/bench
bench: export PATCHFIND_PHOTOS ?= /usr/share/backgrounds/mate
bench:
	$(WITH) rust -- cargo build --locked --release
	$(WITH) rust -- cargo build --locked --release -p patchfind-bench --example imageproc
	$(WITH) rust -- cargo build --locked --profile wasm -p patchfind-bench \
		--target wasm32-unknown-unknown
	$(WITH) wasm-pack -- wasm-bindgen --target web --out-dir "$(PATCHFIND_BENCH)/kernels" \
		"$(TARGET)/wasm32-unknown-unknown/wasm/kernels.wasm"
	$(WITH) node chromium peers -- node bench/main.js $(SECTIONS)

# The flags of cargo-fuzz, less the nightly sanitizer and the tracing of comparisons, which is slow.
fuzz: export RUSTFLAGS := -Cdebug-assertions -Cpasses=sancov-module $(addprefix \
	-Cllvm-args=-sanitizer-coverage-,level=4 inline-8bit-counters pc-table)
fuzz:
	for target in readers searches; do \
		$(WITH) rust -- cargo run --locked --release --target host-tuple -p patchfind-fuzz \
			--example $$target -- -max_total_time=$(or $(DURATION),300) -timeout=5 \
			-rss_limit_mb=512 -len_control=0 -max_len=256 -print_final_stats=1 \
			-artifact_prefix="$(TARGET)/" || exit; \
	done

test-install:
	$(WITH) rust -- scripts/test-install

binaries:
	$(WITH) rust -- cargo build --locked --bins --examples

lint: lint-rust lint-js lint-scripts

# With the wasm at hand, build.rs need not compile it again for clippy.
lint-rust: export PATCHFIND_WASM_DIR := www/wasm
lint-rust: wasm
	$(WITH) clippy -- cargo fmt --all --check
	$(WITH) clippy -- cargo clippy --locked --workspace --all-targets -- -D warnings
	$(WITH) clippy -- cargo clippy --target wasm32-unknown-unknown $(FOR_WASM) \
		--features jpeg,web-formats,jpeg-2000 --lib --tests -- -D warnings
	$(WITH) clippy -- cargo clippy --target wasm32-unknown-unknown --locked -p patchfind-bench \
		-- -D warnings
	for module in engine web-formats rare-formats jpeg-2000 jpeg-xl; do \
		$(WITH) clippy -- cargo clippy --target wasm32-unknown-unknown $(FOR_WASM) \
			--features $$module --lib -- -D warnings || exit; \
	done

# The engine is checked against the types that are generated with the wasm.
lint-js: wasm
	$(WITH) node -- eslint --max-warnings 0
	$(WITH) node -- prettier --check .
	$(WITH) node -- tsc --project tsconfig.json
	$(WITH) node -- tsc --project tsconfig.worker.json

lint-scripts:
	$(WITH) ruff -- ruff check
	$(WITH) ruff -- ruff format --check
	$(WITH) shellcheck -- shellcheck .ci/run $(shell grep -rl 'usr/bin/env bash' scripts)

format:
	$(WITH) clippy -- cargo fmt --all
	$(WITH) node -- prettier --write --log-level warn .
	$(WITH) ruff -- ruff format

wasm: $(WASM)

# Keeps this machine's paths out of the panic messages of a published file.
$(WASM): export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS := --remap-path-prefix=$(HOME)=
www/wasm/patchfind_bg.wasm: FEATURE := engine
www/wasm/patchfind_web_bg.wasm: FEATURE := web-formats
www/wasm/patchfind_rare_bg.wasm: FEATURE := rare-formats
www/wasm/patchfind_jp2_bg.wasm: FEATURE := jpeg-2000
www/wasm/patchfind_jxl_bg.wasm: FEATURE := jpeg-xl
www/wasm/%_bg.wasm: $(WASM_SOURCES)
	$(WITH) wasm-pack -- wasm-pack build --target web --profile wasm --mode no-install --no-pack \
		--out-dir www/wasm --out-name $* -- $(FOR_WASM) --features $(FEATURE)

package: wasm
	$(WITH) rust node -- node scripts/package.js
