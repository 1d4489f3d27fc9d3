import { Button, makeStyles, tokens, useThemeClassName } from '@fluentui/react-components';
import {
  CheckmarkCircleFilled,
  DismissRegular,
  ErrorCircleFilled,
  WarningFilled,
} from '@fluentui/react-icons';
import {
  createContext,
  useContext,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
  type Ref,
} from 'react';
import { createPortal } from 'react-dom';

export interface ToastOptions {
  title?: string;
  /** The work is saved, but is no plain success. */
  isCaution?: boolean;
  action?: { label: string; run(): void };
}

interface Toast extends ToastOptions {
  isError: boolean;
  body: string;
}

type ShowToast = (toast: Toast | undefined) => void;

export interface Toasts {
  success(body: string, options?: ToastOptions): void;
  error(body: string, options?: ToastOptions): void;
  clear(): void;
}

const SHOWN_MS = 5000;
const SWIPE_PX = 50;

/** Where toasts are drawn. Fluent's own portals stay hidden from screen readers once a dialog has been open. */
const toastLayer = (): HTMLElement => document.getElementById('toasts') as HTMLElement;

let barCount = 0;

/** For a bar at the foot of the screen. A `:has()` rule would do, but restyles the whole page at every change. */
export function useToastsAtTheTop(isWanted = true): void {
  useLayoutEffect(() => {
    if (!isWanted) return undefined;
    const count = (change: number): void =>
      void toastLayer().toggleAttribute('data-at-the-top', (barCount += change) > 0);
    count(1);
    return () => count(-1);
  }, [isWanted]);
}

/** Draws over the page and its dialogs. */
export function AboveDialogs({ children }: { children: ReactNode }): ReactElement {
  return createPortal(<div className={useThemeClassName()}>{children}</div>, toastLayer());
}

const useStyles = makeStyles({
  region: {
    position: 'fixed',
    zIndex: 2_000_000,
    left: '16px',
    bottom: 'calc(16px + var(--keyboard))',
    width: 'min(420px, 100vw - 32px)',
    ':is([data-at-the-top] *)': { top: '8px', bottom: 'auto' },
  },
  toast: {
    display: 'flex',
    alignItems: 'center',
    gap: '12px',
    padding: '12px 4px 12px 16px',
    borderRadius: tokens.borderRadiusXLarge,
    boxShadow: tokens.shadow28,
    overflowWrap: 'anywhere',
    touchAction: 'pan-y',
    color: '#fff',
    '& > svg': { fontSize: '24px', flexShrink: 0 },
  },
  text: { flexGrow: 1 },
  action: { flexShrink: 0, marginRight: '-8px' },
  title: { fontWeight: tokens.fontWeightSemibold },
});

const ToastContext = createContext<Toasts | undefined>(undefined);

export function useToasts(): Toasts {
  const toasts = useContext(ToastContext);
  if (!toasts) throw new Error('useToasts needs a ToastProvider');
  return toasts;
}

/** One toast at a time: a new one replaces the last at once, where Fluent's toaster would queue it. */
export function ToastProvider({ children }: { children: ReactNode }): ReactElement {
  const show = useRef<ShowToast>(null);
  const toasts = useMemo<Toasts>(
    () => ({
      success: (body, options) => show.current?.({ title: 'Success', ...options, body, isError: false }),
      error: (body, options) => show.current?.({ title: 'Error', ...options, body, isError: true }),
      clear: () => show.current?.(undefined),
    }),
    [],
  );
  return (
    <ToastContext value={toasts}>
      {children}
      <AboveDialogs>
        <ToastRegion ref={show} />
      </AboveDialogs>
    </ToastContext>
  );
}

function followViewport(onChange: () => void): () => void {
  const events = ['resize', 'scroll'];
  for (const event of events) visualViewport?.addEventListener(event, onChange);
  return () => events.forEach((event) => visualViewport?.removeEventListener(event, onChange));
}

/** How much of the window's foot an on-screen keyboard hides. */
function keyboardHeight(): number {
  if (!visualViewport) return 0;
  return Math.max(0, Math.round(innerHeight - visualViewport.height - visualViewport.offsetTop));
}

/** It holds the toast itself, so that showing one redraws nothing else. */
function ToastRegion({ ref }: { ref: Ref<ShowToast> }): ReactElement {
  const [toast, setToast] = useState<Toast>();
  useImperativeHandle(ref, () => setToast, []);
  // Kept in state, since measuring at each toast would lay the page out during a save.
  const [keyboard, setKeyboard] = useState(0);
  useEffect(() => followViewport(() => setKeyboard(keyboardHeight())), []);
  return (
    <div
      role="status"
      aria-label="Notifications (F8)"
      className={useStyles().region}
      style={{ '--keyboard': `${keyboard}px` } as CSSProperties}
    >
      {toast && <ToastCard toast={toast} onClose={setToast} />}
    </div>
  );
}

function ToastCard({ toast, onClose }: { toast: Toast; onClose(next: undefined): void }): ReactElement {
  const styles = useStyles();
  const card = useRef<HTMLDivElement>(null);
  const swipeStart = useRef(0);
  const [isHeld, setHeld] = useState(false);

  useEffect(() => {
    const timer = isHeld ? undefined : setTimeout(() => onClose(undefined), SHOWN_MS);
    const focusOnHotkey = (event: KeyboardEvent): void => {
      if (event.key === 'F8') card.current?.focus();
    };
    window.addEventListener('keydown', focusOnHotkey);
    return () => {
      clearTimeout(timer);
      window.removeEventListener('keydown', focusOnHotkey);
    };
  }, [toast, isHeld, onClose]);

  function act(): void {
    onClose(undefined);
    toast.action?.run();
  }

  return (
    <div
      ref={card}
      tabIndex={-1}
      className={styles.toast}
      style={{
        background: toast.isError
          ? tokens.colorStatusDangerBackground3
          : tokens.colorNeutralBackgroundInverted,
      }}
      onFocus={({ target }) => setHeld(target.matches(':focus-visible'))}
      onBlur={() => setHeld(false)}
      onPointerDown={(event) => (swipeStart.current = event.clientX)}
      onPointerUp={(event) => event.clientX - swipeStart.current > SWIPE_PX && onClose(undefined)}
    >
      {toast.isError ? (
        <ErrorCircleFilled />
      ) : toast.isCaution ? (
        <WarningFilled color="#ffd54a" />
      ) : (
        <CheckmarkCircleFilled color="#7fd67f" />
      )}
      <div className={styles.text}>
        <div className={styles.title}>{toast.title}</div>
        <div>{toast.body}</div>
      </div>
      {toast.action && (
        <Button className={styles.action} onClick={act}>
          {toast.action.label}
        </Button>
      )}
      <Button
        appearance="transparent"
        aria-label="Dismiss"
        icon={<DismissRegular color="#fff" />}
        onClick={() => onClose(undefined)}
      />
    </div>
  );
}
