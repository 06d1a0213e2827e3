package report

import (
	"context"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/cistron-hmm/cistron/internal/testenv"
)

// hostile would run, or break out of its place, if it were ever parsed as markup.
const hostile = `</script></title><img/src=x/onerror="window.hacked=1"><!--<script>'` + "\u2028&amp;"

// A browser drives one headless Chromium, and fails the test on any complaint
// from a page: an exception, a blocked script or an attempt to fetch.
type browser struct {
	t   testing.TB
	ctx context.Context
}

func newBrowser(t testing.TB) *browser {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Tool(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 1800),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	b := &browser{t, ctx}
	done := make(chan struct{})
	messages := chromedp.Console(ctx)
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the page complains: %s", message.Text)
		}
	}()
	t.Cleanup(func() { cancel(); <-done })
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// open saves a page, opens the file and returns its size.
func (b *browser) open(write func(io.Writer) error) int {
	b.t.Helper()
	var page strings.Builder
	if err := write(&page); err != nil {
		b.t.Fatal(err)
	}
	path := filepath.Join(b.t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(page.String()), 0o666); err != nil {
		b.t.Fatal(err)
	}
	b.load(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()))
	b.expect(`[window.hacked, document.images.length, document.scripts.length]`, ",0,2")
	if text := b.eval(`document.body.innerText`); strings.Contains(text, "NaN") || strings.Contains(text, "undefined") {
		b.t.Errorf("the page reads %.2000s", text)
	}
	return page.Len()
}

// load runs an action that loads a page, and waits until the page is drawn.
func (b *browser) load(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.do(action)
	b.eval(`new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`)
}

func (b *browser) eval(script string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`Promise.resolve(`+script+`).then(String)`, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(script, err)
	}
	return text
}

func (b *browser) expect(script, want string) {
	b.t.Helper()
	if got := b.eval(script); got != want {
		b.t.Errorf("%s = %q, want %q", script, got, want)
	}
}

// reads checks that the text of an element contains want.
func (b *browser) reads(selector, want string) {
	b.t.Helper()
	if got := b.eval(`document.querySelector("` + selector + `").textContent`); !strings.Contains(got, want) {
		b.t.Errorf("%s reads %.500q, want %q", selector, got, want)
	}
}

func (b *browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// enter types over the content of a field.
func (b *browser) enter(id, keys string) {
	b.t.Helper()
	b.eval(`(byId("` + id + `").focus(), byId("` + id + `").select())`)
	b.do(chromedp.KeyEvent(keys))
}

// point returns a place in the plotted part of an element: a share of the way
// across, and so many pixels down.
func (b *browser) point(selector string, across, down float64) (x, y float64) {
	b.t.Helper()
	box, err := chromedp.Run(b.ctx, chromedp.Evaluate[[3]float64](`((element) => {
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		return [box.left + GUTTER, box.width - GUTTER, box.top];
	})(document.querySelector("`+selector+`"))`))
	if err != nil {
		b.t.Fatal(err)
	}
	return box[0] + across*box[1], box[2] + down
}

func (b *browser) at(locus string) {
	b.t.Helper()
	b.expect(`byId("locus").value`, locus)
}
