//! The guard's own responses, and what it adds to those of the site.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use http::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY};
use http::{HeaderMap, HeaderName, HeaderValue, Method, Request, Response, StatusCode};
use http_body::{Body, Frame, SizeHint};
use pin_project_lite::pin_project;
use robots_core::{Guard, Usage};

const CONTENT_SIGNAL: HeaderName = HeaderName::from_static("content-signal");
const REFUSAL: &[u8] = b"robots.txt disallows this URL for your crawler\n";

pin_project! {
    /// The response of a [`GuardService`](super::GuardService).
    #[derive(Debug)]
    pub struct GuardFuture<F> {
        // It is `None` if the guard answers itself.
        #[pin]
        inner: Option<F>,
        own: Option<Box<Response<&'static [u8]>>>,
        usage: Usage,
        varies: bool,
    }
}

impl<F> GuardFuture<F> {
    pub(super) fn passed(inner: F, usage: Usage, varies: bool) -> Self {
        Self { inner: Some(inner), own: None, usage, varies }
    }

    pub(super) fn robots_txt<B>(
        guard: Guard<'_>,
        text: &'static [u8],
        request: &Request<B>,
    ) -> Self {
        let mut response = plain_text(StatusCode::OK, "public, max-age=3600", text, request);
        insert(response.headers_mut(), ETAG, guard.etag());
        if request.headers().get_all(IF_NONE_MATCH).iter().any(|tags| guard.is_unchanged(tags)) {
            *response.status_mut() = StatusCode::NOT_MODIFIED;
            *response.body_mut() = &[];
        } else {
            response.headers_mut().insert(CONTENT_LENGTH, text.len().into());
        }
        Self::own(response)
    }

    /// A refusal is for this client alone, so no cache may keep it.
    pub(super) fn refusal<B>(request: &Request<B>) -> Self {
        let mut response = plain_text(StatusCode::FORBIDDEN, "no-store", REFUSAL, request);
        // A server would take the empty body of a HEAD for the length of a GET's.
        response.headers_mut().insert(CONTENT_LENGTH, REFUSAL.len().into());
        Self::own(response)
    }

    fn own(response: Response<&'static [u8]>) -> Self {
        Self { inner: None, own: Some(Box::new(response)), usage: Usage::default(), varies: false }
    }
}

impl<F: Future<Output = Result<Response<B>, E>>, B, E> Future for GuardFuture<F> {
    type Output = Result<Response<GuardBody<B>>, E>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let this = self.project();
        let Some(inner) = this.inner.as_pin_mut() else {
            let response = *this.own.take().unwrap_or_default();
            return Poll::Ready(Ok(response.map(|text| GuardBody { inner: None, text })));
        };
        let mut response = ready!(inner.poll(context))?;
        if (*this.varies || !this.usage.is_unknown()) && !response.status().is_informational() {
            add_signal(response.headers_mut(), *this.usage, *this.varies);
        }
        Poll::Ready(Ok(response.map(|body| GuardBody { inner: Some(body), text: &[] })))
    }
}

fn plain_text<B>(
    status: StatusCode,
    caching: &'static str,
    text: &'static [u8],
    request: &Request<B>,
) -> Response<&'static [u8]> {
    let mut response = Response::new(if request.method() == Method::HEAD { &[] } else { text });
    *response.status_mut() = status;
    response.headers_mut().extend([
        (CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8")),
        (CACHE_CONTROL, HeaderValue::from_static(caching)),
    ]);
    response
}

fn add_signal(headers: &mut HeaderMap, usage: Usage, varies: bool) {
    if headers.contains_key(CONTENT_SIGNAL) {
        return;
    }
    // `Vary` comes first, since a signal that a cache gives to every crawler is worse than none.
    let covers_it = |name: &[u8]| name == b"*" || name.eq_ignore_ascii_case(b"user-agent");
    let mut names =
        headers.get_all(VARY).iter().flat_map(|it| it.as_bytes().split(|&byte| byte == b','));
    let lacks_vary = varies && !names.any(|name| covers_it(name.trim_ascii()));
    if lacks_vary && headers.try_append(VARY, HeaderValue::from_static("User-Agent")).is_err() {
        return;
    }
    if !usage.is_unknown() {
        insert(headers, CONTENT_SIGNAL, usage);
    }
}

/// The guard's values are ASCII, so this fails only if `headers` is full, where `insert` would panic.
fn insert(headers: &mut HeaderMap, name: HeaderName, value: impl ToString) {
    if let Ok(value) = value.to_string().try_into() {
        let _ = headers.try_insert(name, value);
    }
}

pin_project! {
    /// The body of your service as it comes, or the guard's own text.
    #[derive(Debug)]
    pub struct GuardBody<B> {
        #[pin]
        inner: Option<B>,
        text: &'static [u8],
    }
}

/// An empty body, which layers outside this one need for their own responses.
impl<B> Default for GuardBody<B> {
    fn default() -> Self {
        Self { inner: None, text: &[] }
    }
}

impl<B: Body<Data = Bytes>> Body for GuardBody<B> {
    type Data = Bytes;
    type Error = B::Error;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, B::Error>>> {
        let this = self.project();
        let text = std::mem::take(this.text);
        match (this.inner.as_pin_mut(), text) {
            (Some(inner), _) => inner.poll_frame(context),
            (None, []) => Poll::Ready(None),
            (None, text) => Poll::Ready(Some(Ok(Frame::data(text.into())))),
        }
    }

    fn is_end_stream(&self) -> bool {
        self.inner.as_ref().map_or(self.text.is_empty(), B::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        self.inner.as_ref().map_or(SizeHint::with_exact(self.text.len() as u64), B::size_hint)
    }
}
